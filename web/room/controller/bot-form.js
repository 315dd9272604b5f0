import { preferences } from "../../shared/controller/page.js";
import { chatIsOnScreen } from "../../shared/view/chat.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { asSentence } from "../../shared/view/words.js";

/** @import { Send, ServerMessage } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * The form that seats a Battlesnake by its URL.
 * @param {Room} room
 * @param {Send} send
 * @returns {(message: ServerMessage) => boolean} to be told of each message; true if the form has shown it
 */
export function listenToBotForm(room, send) {
  const [form, opener, status] = [find("#bot-form"), find("#own-bot"), find("#bot-status")];
  const [url, name] = [find("#bot-url", HTMLInputElement), find("#bot-name", HTMLInputElement)];
  url.value = preferences.get("bot")?.url ?? "";
  name.value = preferences.get("bot")?.name ?? "";
  let waiting = false;

  /**
   * @param {string} text
   * @param {boolean} [failed]
   */
  function report(text, failed = false) {
    setText(status, text);
    status.classList.toggle("failed", failed);
    if (failed) status.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} open */
  function setOpen(open) {
    show(form, open);
    opener.ariaExpanded = String(open);
    (open ? url : opener).focus();
  }

  opener.addEventListener("click", () => setOpen(opener.ariaExpanded !== "true"));
  find("#bot-rules").addEventListener("click", () => {
    const ruleset = room.settings?.ruleset === "classic" ? "standard" : undefined;
    send({
      type: "settings",
      settings: { ruleset, turnSeconds: 10, points: room.mode === "party" ? false : undefined },
    });
    url.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const bot = { url: url.value.trim(), name: name.value.trim() };
    preferences.set("bot", bot);
    waiting = send({ type: "bot", bot: bot.url, name: bot.name || undefined });
    report(waiting ? "Asking the bot…" : "");
  });

  return (message) => {
    if (message.type === "fault" && !chatIsOnScreen()) room.chat.unread++;
    const refused = message.type === "error" && message.command === "bot";
    if (!waiting || !(refused || (message.type === "player" && message.player.bot))) return false;
    waiting = false;
    report(refused ? asSentence(message.message) : "", refused);
    if (!refused) setOpen(false);
    return true;
  };
}
