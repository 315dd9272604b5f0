// The sentences of the league's pages.

import { describeSetup, isolate } from "../../shared/view/words.js";

/** @import { Ladder, Meeting, Overview, Tournament, TournamentState, Trial } from "../model/league.js" */

/**
 * @param {number} number
 * @param {string} thing
 */
export function count(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/** @param {number} rating */
export function formatRating(rating) {
  return rating
    .toFixed(1)
    .replace(/^-(0\.0)$/, "$1")
    .replace("-", "−");
}

/** @param {string} time */
export function formatWhen(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}

/** @param {Ladder} ladder */
export function describeLadder({ seats, rules, games }) {
  return `${seats} snakes · ${describeSetup(rules)} · ${rules.timeoutMs} ms a move · ${count(games, "game")}`;
}

/** @param {Tournament} tournament */
export function describeFormat({ format, seats, bestOf }) {
  if (seats === 4)
    return `Heats of four, from which two go on${bestOf > 1 ? ` with ${(bestOf >> 1) + 1} wins each` : ""}`;
  return `${format === "elimination" ? "Elimination" : "Round robin"}${bestOf > 1 ? `, best of ${bestOf}` : ""}`;
}

/** @param {Tournament} tournament */
export function describeProgress({ status, deadline }) {
  return {
    open: `Entry closes at ${formatWhen(deadline)}`,
    held: "Entry closed while Coil was off, so it waits for the host to start it",
    running: "Being played",
    finished: "Played, and ready to watch",
    cancelled: "Cancelled: it had fewer than two entrants",
  }[status];
}

/**
 * @param {TournamentState} state
 * @param {number} round
 */
export function nameRound({ format, matches }, round) {
  const left = (matches.at(-1)?.round ?? round) - round;
  return (format === "elimination" && ["Final", "Semi-finals", "Quarter-finals"][left]) || `Round ${round}`;
}

/** @param {Meeting} match */
export function scoreOf({ wins }) {
  return wins.toSorted((a, b) => b - a).join("–");
}

/** @param {Trial} trial */
export function describeTrial({ problem, move, latencyMs, author, color, shout }) {
  if (problem) return `${problem}.`;
  const extras = [
    author && `author ${isolate(author)}`,
    color && `colour ${color}`,
    shout && `shout “${isolate(shout)}”`,
  ];
  const said = extras.filter(Boolean).join(", ");
  return `It answered “${move}” in ${latencyMs || "under 1"} ms${said && `, with ${said}`}.`;
}

/** @param {TournamentState} state */
export function describeLeftOut({ leftOut = [] }) {
  const names = leftOut.map(({ name, status }) => `${isolate(name)} (${status === "active" ? "no room" : status})`);
  return names.length > 0 ? `${count(names.length, "bot")} would be left out: ${names.join(", ")}.` : "";
}

/** @param {TournamentState} state */
export function describeDown({ down = [] }) {
  const names = down.map(({ name }) => isolate(name)).join(", ");
  return names && `Not answering, and so likely to lose: ${names}.`;
}

/** @param {Overview} overview */
export function describeBarred({ barred = [] }) {
  const names = barred.map(({ name }) => isolate(name)).join(", ");
  return (
    names && `The allowed networks leave out ${count(barred.length, "entered bot")}, which will get no games: ${names}.`
  );
}

/** @param {TournamentState} state */
export function describeTieBreak({ tieBreak, entrants }) {
  if (!tieBreak) return "";
  const level = entrants.slice(1).filter(({ points }) => points === entrants[0].points);
  const rivals = level.length > 2 ? `${level.length} others` : level.map(({ bot }) => isolate(bot.name)).join(" and ");
  const reason = {
    between: "ahead by their matches with each other",
    games: "ahead by games won less games lost",
    seed: "first only as the better seed",
  }[tieBreak];
  return `Level on points with ${rivals}, and ${reason}.`;
}
