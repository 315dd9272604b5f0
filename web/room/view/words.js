// The sentences that tell what happened in a room.

import { TEAMS } from "../../shared/view/skins.js";
import { describeCause } from "../../shared/view/words.js";

/** @import { Death } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * @param {Room} room
 * @param {Death} death
 */
export function describeDeath(room, { player, cause, by }) {
  const other = by === room.you && !room.partner ? "you" : room.player(by).name;
  const mine = player === room.you && !room.partner;
  return cause === "snake-self-collision" && mine ? "Ran into yourself" : describeCause(cause, other);
}

/**
 * How this keyboard's snakes went out, or "" if none did.
 * @param {Room} room
 */
export function describeMyDeaths(room) {
  // Beside a winner's name, or with two at the keyboard, it has to say whose crash it was.
  const needsSubject = room.partner || (!room.alone && !room.running);
  return room.mySnakes
    .flatMap(({ out }) => {
      if (!out) return [];
      const death = describeDeath(room, out);
      const subject = room.partner ? room.player(out.player).name : "You";
      return needsSubject ? `${subject} ${death[0].toLowerCase()}${death.slice(1)}.` : `${death}.`;
    })
    .join(" ");
}

/**
 * @param {Room} room
 * @param {string} prize
 */
export function describeWinner(room, prize) {
  const { winner } = room.phase;
  if (!winner) return room.board?.snakes.length === 1 ? "Game over" : "A draw";
  const team = room.teamOf(winner);
  if (team) return team === room.teamOf(room.you) ? "Your team wins!" : `${TEAMS[team - 1]} team wins`;
  return winner === room.you && !room.partner
    ? `You win the ${prize}!`
    : `${room.player(winner).name} wins the ${prize}`;
}

/**
 * Why a round ended, where that is not plain to see.
 * @param {Room} room
 */
export function describeEnding({ phase, board }) {
  if (board?.settings.points) return phase.reason === "time" ? "" : "Too few players were left.";
  const outcome = phase.winner ? "the longest snake wins." : "the longest snakes are level.";
  /** @type {Record<string, string>} */
  const reasons = { time: "Time is up", botsOnly: "Only bots were left", full: "The board is full" };
  const reason = reasons[phase.reason ?? ""];
  return reason ? `${reason}: ${outcome}` : "";
}

export const NO_SEAT = "All seats are taken. You are in line.";
