import { listenToChat } from "../../shared/controller/chat.js";
import { chatIsOnScreen } from "../../shared/view/chat.js";
import { find } from "../../shared/view/dom.js";

/** @import { Arena } from "../model/arena.js" */
/** @import { ArenaCommand, ArenaMessage } from "../model/protocol.js" */

/**
 * @param {Arena} arena
 * @param {(command: ArenaCommand) => boolean} send
 * @param {() => void} render
 * @returns {(message: ArenaMessage) => void} to be told of each message
 */
export function listenToArenaChat(arena, send, render) {
  const { chat } = arena;
  const { classList } = document.body;

  function changed() {
    find("#open-chat").ariaExpanded = String(classList.contains("chat-open"));
    if (chatIsOnScreen()) chat.unread = 0;
    render();
  }

  /**
   * @param {string} selector
   * @param {string} type
   * @param {(event: Event) => void} act
   */
  function on(selector, type, act) {
    find(selector).addEventListener(type, (event) => {
      act(event);
      changed();
    });
  }

  on("#open-chat", "click", () => classList.toggle("chat-open"));
  on("#chat-input", "focus", () => classList.add("chat-open"));
  on("#unmute", "click", () => chat.muted.clear());
  on("#chat-log", "click", ({ target }) => {
    if (target instanceof HTMLButtonElement) chat.toggleMute(Number(target.value));
  });
  return listenToChat(chat, {
    send,
    changed,
    you: () => arena.you,
    submitted() {
      if (arena.playing) classList.remove("chat-open");
      find("#board").focus();
    },
  });
}
