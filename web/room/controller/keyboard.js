import { LEFT_HAND, RIGHT_HAND } from "../../shared/controller/keys.js";
import { find, isTextField } from "../../shared/view/dom.js";

/** @import { Move, Send } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

const board = find("#board");
const chatInput = find("#chat-input", HTMLInputElement);

/**
 * @param {Room} room
 * @param {Send} send
 * @param {(move: Move, player: number) => void} steer
 */
export function listenToKeys(room, send, steer) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !room.board) return;
    if (event.target instanceof HTMLSelectElement && !room.running) return;
    if (isTextField(event.target)) {
      // A form deals with its own Enter.
      const submits = event.target instanceof HTMLInputElement && event.target.form;
      if (event.key === "Escape" || (event.key === "Enter" && !submits)) board.focus();
      return;
    }
    const move = RIGHT_HAND[event.code] ?? LEFT_HAND[event.code];
    if (move && room.running) {
      event.preventDefault();
      board.focus();
      const player = event.code in LEFT_HAND && room.partner ? room.partner.id : room.you;
      if (!event.repeat) steer(move, player);
    } else if (move && room.alone && room.phase.name === "paused" && !document.activeElement?.closest("#panel")) {
      event.preventDefault();
      if (!event.repeat && send({ type: "resume" })) send({ type: "steer", dir: move });
    } else if (!event.repeat && shortcut(event)) {
      event.preventDefault();
    }
  });

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key did something
   */
  function shortcut({ key, target }) {
    // Space and Enter belong to the focused control. A chosen radio button has no use for them.
    const free = target instanceof Element && target.matches("body, #board, [type=radio]:checked");
    const confirms = free && (key === " " || (key === "Enter" && room.alone));
    if (confirms || key.toLowerCase() === "p" || key === "Escape") {
      if (room.waitsForKey) return confirms && send({ type: "steer", dir: "forward" });
      if (room.canPause) return send({ type: "pause" });
      if (room.phase.name === "paused") return send({ type: "resume" });
    }
    // R is next to the steering keys, so it never ends a running game.
    if (confirms && find("#next-stage").checkVisibility()) {
      find("#next-stage").click();
      return true;
    }
    if ((confirms || key.toLowerCase() === "r") && room.alone && !room.running) return send({ type: "start" });
    if (key === "Enter" && free && !room.alone) {
      chatInput.focus();
      return true;
    }
    return false;
  }
}

/**
 * Keeps the focus on something useful when the phase changes.
 * @param {Room} room
 */
export function refocus(room) {
  const focused = document.activeElement;
  if (room.phase.name === "lobby") {
    if (focused === document.body || !focused?.checkVisibility()) find("#start").focus({ preventScroll: true });
  } else if (room.phase.name === "countdown" && room.inPlay) {
    // Arrow keys are also how a keyboard chooses the settings of a solo game.
    if (!isTyping() && !(room.solo && focused?.closest("#settings"))) board.focus();
  }
}

/** Whether a line of chat or a name is half typed. */
export function isTyping() {
  const focused = document.activeElement;
  return Boolean(focused === chatInput ? chatInput.value : focused?.matches("[name=name][data-edited]"));
}
