import { find, isTextField } from "../view/dom.js";

/** @import { Move, Send } from "../model/protocol.js" */
/** @import { Room } from "../model/room.js" */

// Keys go by position, so W A S D is a cluster on every layout.
/** @type {Record<string, Move>} */
const RIGHT_HAND = { ArrowUp: "n", ArrowRight: "e", ArrowDown: "s", ArrowLeft: "w", Comma: "left", Period: "right" };
/** @type {Record<string, Move>} */
const LEFT_HAND = { KeyW: "n", KeyD: "e", KeyS: "s", KeyA: "w", KeyQ: "left", KeyE: "right" };

/**
 * @param {Room} room
 * @param {Send} send
 * @param {(move: Move, player: number) => void} steer
 */
export function listenToKeys(room, send, steer) {
  const board = find("#board");

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !room.board) return;
    if (isTextField(event.target)) {
      if (event.key === "Escape") board.focus();
      return;
    }
    const move = RIGHT_HAND[event.code] ?? LEFT_HAND[event.code];
    if (move && room.running) {
      event.preventDefault();
      board.focus();
      const player = event.code in LEFT_HAND && room.partner ? room.partner.id : room.you;
      if (!event.repeat) steer(move, player);
    } else if (!event.repeat && shortcut(event)) {
      event.preventDefault();
    }
  });

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key did something
   */
  function shortcut({ key, target }) {
    // Space and Enter belong to whichever control has the focus.
    const free = target === board || target === document.body;
    if ((key === " " && free) || key.toLowerCase() === "p" || key === "Escape") {
      if (room.canPause) return send({ type: "pause" });
      if (room.phase.name === "paused") return send({ type: "resume" });
    }
    // R is next to the steering keys, so it never ends a running game.
    if (key.toLowerCase() === "r" && room.solo && !room.running) return send({ type: "start" });
    if (key === "Enter" && free && !room.solo) {
      find("#chat-input").focus();
      return true;
    }
    return false;
  }
}

/** Gives the keys back to the snake as a round begins, unless something is half typed. */
export function focusBoard() {
  const focused = document.activeElement;
  if (!(isTextField(focused) && /** @type {HTMLInputElement} */ (focused).value)) find("#board").focus();
}
