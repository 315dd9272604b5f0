import { cue } from "../../shared/controller/sound.js";
import { countdownBeat } from "../view/stage.js";

/** @import { ServerMessage } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

let lastBeat = 0;

/**
 * @param {Room} room
 * @param {number} now
 */
export function cueCountdown(room, now) {
  const beat = countdownBeat(room, now);
  if (beat !== lastBeat && room.running) cue(beat ? "beat" : "go");
  lastBeat = beat;
}

/**
 * @param {Room} room with the message applied
 * @param {ServerMessage} message
 */
export function cueMessage(room, message) {
  if (message.type === undefined) {
    const iAte = room.board?.meals.some((meal) => meal.turn === message.turn && room.isMine(meal.player));
    if (message.out?.some((death) => room.isMine(death.player))) cue("crash");
    else if (iAte) cue("eat");
  } else if (message.type === "phase" && message.phase.winner && room.isMine(message.phase.winner)) {
    cue("win");
  } else if (message.type === "chat" && message.player !== room.you && room.chat.hears(message.player)) {
    cue("chat");
  }
}
