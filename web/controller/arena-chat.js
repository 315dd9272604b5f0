import { chatIsOnScreen } from "../view/chat.js";
import { find } from "../view/dom.js";

/** @import { Arena } from "../model/arena.js" */
/** @import { ArenaCommand, ArenaMessage } from "../model/arena-protocol.js" */

/**
 * @param {Arena} arena
 * @param {(command: ArenaCommand) => boolean} send
 * @param {() => void} render
 * @returns {(message: ArenaMessage) => void} to be told of each message
 */
export function listenToArenaChat(arena, send, render) {
  const { chat } = arena;
  const [input, toggle] = [find("#chat-input", HTMLInputElement), find("#open-chat")];
  let lastSent = "";

  /**
   * @param {string} selector
   * @param {string} type
   * @param {(event: Event) => void} act
   */
  function on(selector, type, act) {
    find(selector).addEventListener(type, (event) => {
      act(event);
      toggle.ariaExpanded = String(document.body.classList.contains("chat-open"));
      if (chatIsOnScreen()) chat.unread = 0;
      render();
    });
  }

  on("#chat-form", "submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && !send({ type: "chat", text: input.value })) return;
    [lastSent, input.value] = [input.value, ""];
    if (arena.playing) document.body.classList.remove("chat-open");
    find("#board").focus();
  });
  on("#open-chat", "click", () => document.body.classList.toggle("chat-open"));
  on("#chat-input", "focus", () => document.body.classList.add("chat-open"));
  on("#mute-chat", "change", () => {
    chat.allMuted = !chat.allMuted;
  });
  on("#unmute", "click", () => chat.muted.clear());
  on("#chat-log", "click", ({ target }) => {
    if (target instanceof HTMLButtonElement) chat.toggleMute(Number(target.value));
  });

  return (message) => {
    if (message.type === "error" && message.command === "chat") input.value ||= lastSent;
    const news = message.type === "chat" && message.player !== arena.you && chat.hears(message.player);
    if (news && !chatIsOnScreen()) chat.unread++;
  };
}
