// The sentences that tell what happened.

/** @import { Death } from "../model/protocol.js" */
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
 * @param {string} cause
 * @param {string} other the snake that was hit
 */
export function describeCause(cause, other) {
  switch (cause) {
    case "out-of-health":
      return "Starved";
    case "hazard":
      return "Ran out of health in a hazard";
    case "wall-collision":
      return "Hit the wall";
    case "snake-self-collision":
      return "Ran into itself";
    case "snake-collision":
      return `Ran into ${other}`;
    case "head-collision":
      return `Ran into ${other} head-on`;
    case "timeout":
      return "Answered too late";
    case "fault":
      return "Gave no valid move";
    case "forfeit":
      return "Left the round";
    default:
      return `Went out (${cause})`;
  }
}

/**
 * How this keyboard's snakes went out, or "" if none did.
 * @param {Room} room
 */
export function describeMyDeaths(room) {
  // Beside a winner's name, or with two at the keyboard, it has to say whose crash it was.
  const needsSubject = room.partner || (!room.solo && !room.running);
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
  return winner === room.you && !room.partner
    ? `You win the ${prize}!`
    : `${room.player(winner).name} wins the ${prize}`;
}

/**
 * Why a round ended, where that is not plain to see.
 * @param {Room} room
 */
export function describeEnding({ phase }) {
  const outcome = phase.winner ? "the longest snake wins." : "the longest snakes are level.";
  /** @type {Record<string, string>} */
  const reasons = { time: "Time is up", botsOnly: "Only bots were left", full: "The board is full" };
  const reason = reasons[phase.reason ?? ""];
  return reason ? `${reason}: ${outcome}` : "";
}

/** @param {string} error as the server words it */
export function asSentence(error) {
  return error.charAt(0).toUpperCase() + error.slice(1);
}

/**
 * Keeps text from a file or a bot from turning or breaking the words around it.
 * @param {string} text
 */
export function tame(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

/**
 * Keeps a name that runs right to left from turning the words around it.
 * @param {string} name
 */
export function isolate(name) {
  return `\u2068${tame(name)}\u2069`;
}

/** @param {{ruleset: string, map: string, width: number, height: number, wrap?: boolean, hazardDamage?: number}} game */
export function describeSetup({ ruleset, map, width, height, wrap, hazardDamage = 14 }) {
  const extras = [
    wrap && ruleset === "classic" && "wrapping",
    map !== "standard" && `${map} map`,
    hazardDamage !== 14 && `hazard damage ${hazardDamage}`,
  ];
  return [`${ruleset} rules`, ...extras.filter(Boolean), `${width}×${height}`].join(" · ");
}

export const NO_SEAT = "All seats are taken. You are in line.";

/** @param {number} ms */
export function formatTime(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
