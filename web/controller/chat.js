import { chatIsOnScreen } from "../view/chat.js";
import { find } from "../view/dom.js";
import { renderRoom } from "../view/room.js";
import { toast } from "../view/toast.js";
import { playerAround } from "./menus.js";
import { preferences } from "./page.js";

/** @import { Send, ServerMessage } from "../model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * @param {Room} room
 * @param {Send} send
 * @returns {(message: ServerMessage) => void} to be told of each message
 */
export function listenToChat(room, send) {
  const { chat } = room;
  const input = find("#chat-input", HTMLInputElement);
  let lastSent = "";

  find("#chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const empty = !input.value.trim();
    if (!empty && !send({ type: "chat", text: input.value })) return;
    [lastSent, input.value] = [input.value, ""];
    // A snake that moves by the clock cannot wait for a second message.
    if (empty || (hasSnakeToSteer() && !room.board?.settings.turnSeconds)) find("#board").focus();
  });
  find("#players").addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-action=mute]"))) return;
    chat.toggleMute(playerAround(target));
    rememberMutes();
  });
  find("#mute-chat").addEventListener("change", () => {
    chat.allMuted = !chat.allMuted;
    rememberMutes();
  });

  function hasSnakeToSteer() {
    return room.inPlay && !room.panelOpen;
  }

  function rememberMutes() {
    preferences.set("muted", { room: room.code, players: [...chat.muted], all: chat.allMuted });
    renderRoom(room);
  }

  return (message) => {
    if (message.type === "snapshot") {
      const muted = preferences.get("muted");
      if (muted?.room === room.code) Object.assign(chat, { muted: new Set(muted.players), allMuted: muted.all });
    } else if (message.type === "error" && message.command === "chat") {
      input.value ||= lastSent;
    } else if (message.type === "chat" && chat.hears(message.player) && !chatIsOnScreen()) {
      chat.unread++;
      if (!hasSnakeToSteer()) toast(`${message.name}: ${message.text}`);
    } else if (message.type === "board" && !message.board) {
      chat.unread = 0;
    }
  };
}
