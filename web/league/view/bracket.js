// A tournament's matches and its table.

import { make, makeTable } from "../../shared/view/build.js";
import { linkTo, nameOf } from "./badge.js";
import { nameRound } from "./words.js";

/** @import { Meeting, TournamentState } from "../model/league.js" */

/**
 * @typedef {object} Options
 * @property {number} [current] the number of the match that is on
 * @property {number} [from] the first round to show
 * @property {number} [to] the last
 * @property {boolean} [links] to the bots and the replays
 */

/**
 * @param {TournamentState} state
 * @param {Meeting} match
 * @param {Options} options
 */
function matchBox({ entrants }, match, { current, links }) {
  const sides = match.sides.map((seed, side) => {
    const bot = entrants.find((entrant) => entrant.seed === seed)?.bot;
    if (!bot) return make("div", "slot", make("small", "", match.bye ? "bye" : ""));
    const won = match.winner === seed || match.through?.includes(seed);
    const fate = match.bye ? "" : won ? " won" : match.winner ? " lost" : "";
    const wins = match.games.length > 0 && make("b", "", match.wins[side]);
    const note =
      match.bySeed &&
      won &&
      match.sides.length === 2 &&
      make("abbr", { title: "Level, and through as the better seed" }, "*");
    return make("div", `slot${fate}`, make("small", "seed", seed), nameOf(bot), note, wins);
  });
  const replays = match.games.map(({ id, winner }, index) =>
    id ? make("a", { href: `/watch/${id}` }, `${winner ? "Game" : "Draw"} ${index + 1}`) : make("span", "", "Walkover"),
  );
  const className = `match${match.bye ? " bye" : ""}${match.number === current ? " current" : ""}`;
  const footer = links && replays.length > 0 && make("div", "replays", ...replays);
  return make("li", "", make("div", className, ...sides, footer));
}

/**
 * @param {TournamentState} state
 * @param {Options} options
 */
export function matchesOf(state, options) {
  const { from = 1, to = state.matches.at(-1)?.round ?? 0 } = options;
  const rounds = Array.from({ length: to - from + 1 }, (_, index) => from + index).map((round) => {
    const matches = state.matches.filter((match) => match.round === round);
    const boxes = matches.map((match) => matchBox(state, match, options));
    const empty = matches.every(({ sides }) => !sides.some(Boolean));
    return make(
      "div",
      empty ? "round empty" : "round",
      make("p", "round-name", nameRound(state, round)),
      make("ol", "", ...boxes),
    );
  });
  if (state.format !== "elimination") return make("div", "rounds", ...rounds);
  return make("div", state.seats === 4 ? "bracket heats" : "bracket", ...rounds);
}

/**
 * @param {TournamentState} state
 * @param {Options} options
 */
export function tableOf({ entrants, matches, format }, { current = 0, links }) {
  const badge = links ? linkTo : nameOf;
  const classOf = (/** @type {number} */ index) =>
    matches[current - 1]?.sides.includes(entrants[index].seed) ? "current" : "";
  if (matches.every(({ games }) => games.length === 0)) {
    const seeds = entrants.map(({ seed, bot }) => [seed, badge(bot)]);
    return makeTable(
      [
        ["Seed", "place"],
        ["Bot", "who"],
      ],
      seeds,
      classOf,
    );
  }
  const scored = format === "round-robin";
  return makeTable(
    [
      ["Place", "place"],
      ["Bot", "who"],
      scored ? ["Points", "strong"] : ["Seed"],
      ["Won", "extra"],
      ["Drawn", scored ? "extra" : "unused"],
      ["Lost", "extra"],
      ["Games"],
    ],
    entrants.map(({ place, seed, bot, points, won, drawn, lost, gamesWon, gamesLost }) => [
      place,
      badge(bot),
      scored ? points : seed,
      won,
      drawn,
      lost,
      `${gamesWon}–${gamesLost}`,
    ]),
    classOf,
  );
}
