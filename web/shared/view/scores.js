import { make } from "./build.js";
import { formatSplit } from "./words.js";

/** @import { HighScore } from "../model/player.js" */

export const ARENA = "arena";
export const MEDALS = [
  { name: "Bronze", sign: "🥉" },
  { name: "Silver", sign: "🥈" },
  { name: "Gold", sign: "🥇" },
];

/** @type {Record<string, string>} */
const SPEEDS = { 190: "slow", 130: "normal speed", 85: "fast" };

/** @param {string} table the settings, as a query */
export function describeTable(table) {
  if (table === ARENA) return "The arena: longest snakes";
  const given = Object.fromEntries(new URLSearchParams(table));
  const { ruleset, map, size = "", tickMs, wrap, hazardDamage, roundSeconds, turnSeconds, apples, twists } = given;
  return [
    twists?.replaceAll(",", ", ") ?? ruleset,
    map !== "standard" && map,
    size.replace("x", "×"),
    turnSeconds === "0" ? (SPEEDS[tickMs] ?? `${tickMs} ms`) : `turn by turn (${tickMs} ms to ${turnSeconds} s)`,
    wrap === "true" && "wrapping",
    apples && `${apples} apples`,
    hazardDamage !== "14" && `damage ${hazardDamage}`,
    roundSeconds !== "0" && `${roundSeconds} s limit`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {number} ticks
 * @param {string} table
 */
export function timeIn(ticks, table) {
  return formatSplit(ticks * Number(new URLSearchParams(table).get("tickMs")));
}

/**
 * A row of a list of the class "scores". It opens the game's replay, or races its ghost.
 * @param {HighScore} score
 * @param {string | number} result
 * @param {string} [mode] in which to race
 */
export function makeScoreRow({ name, at, game, mine }, result, mode = "solo") {
  const title = new Date(at).toLocaleString();
  const parts = [make("bdi", "", name), mine && make("small", "", "you"), make("b", "", result)];
  if (!game) return make("li", "", make("a", { title }, ...parts));
  const id = encodeURIComponent(game);
  const race = { className: "race", href: `/play/${mode}?ghost=${id}`, title: "Race this run’s ghost" };
  return make("li", "", make("a", { title, href: `/watch/${id}` }, ...parts), make("a", race, "Race"));
}
