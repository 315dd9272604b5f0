import { chatIsOnScreen } from "../view/chat.js";
import { find } from "../view/dom.js";

/** @import { Chat } from "../model/chat.js" */

/**
 * What a game adds to its chat.
 * @typedef {object} ChatHost
 * @property {(command: {type: "chat", text: string}) => boolean} send
 * @property {() => number} you the ID of this person's player
 * @property {() => void} changed is called after anything that the page should show
 * @property {(empty: boolean) => void} submitted is called once the field is clear, to move the focus
 * @property {(line: {name: string, text: string}) => void} [missed] is told of a line that came while the chat was hidden
 */

/**
 * @param {Chat} chat
 * @param {ChatHost} host
 * @returns {(message: any) => void} to be told of each message
 */
export function listenToChat(chat, host) {
  const input = find("#chat-input", HTMLInputElement);
  let lastSent = "";

  find("#chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const empty = !input.value.trim();
    if (!empty && !host.send({ type: "chat", text: input.value })) return;
    [lastSent, input.value] = [input.value, ""];
    host.submitted(empty);
    host.changed();
  });
  find("#mute-chat").addEventListener("change", () => {
    chat.allMuted = !chat.allMuted;
    host.changed();
  });

  return (message) => {
    if (message.type === "error" && message.command === "chat") input.value ||= lastSent;
    if (message.type === "chat" && message.player !== host.you() && chat.hears(message.player) && !chatIsOnScreen()) {
      chat.unread++;
      host.missed?.(message);
    }
  };
}
