// Lists of the league's games.

import { make, refill } from "../../shared/view/build.js";
import { find, show } from "../../shared/view/dom.js";
import { describeCause, isolate } from "../../shared/view/words.js";
import { count, formatWhen } from "./words.js";

/** @import { Page, Pending, Played } from "../model/league.js" */

/**
 * @param {string | undefined} href
 * @param {string} story
 * @param {string} detail
 * @param {Node | string | false} aside
 */
export function row(href, story, detail, aside) {
  const words = make("span", "words", make("b", { title: story }, story), make("small", "", detail));
  return make("li", "", href ? make("a", { href }, words, aside) : make("div", "", words, aside));
}

/** @param {string[]} names */
function listed(names) {
  return names.length > 2 ? `${names.length} others` : names.map(isolate).join(" and ");
}

/** @param {Pending} game */
export function pendingRow({ id, status, players }) {
  const [first, ...others] = players.map(({ name }) => name);
  const tag = make("small", `tag ${status}`, status === "running" ? "live" : status);
  return row(`/watch/${id}`, `${isolate(first)} against ${listed(others)}`, "", tag);
}

/**
 * @param {Played} played
 * @param {number} [bot] whose losses lead to their reviews
 */
function playedRow({ game, turns, endedAt, seats }, bot) {
  const ranked = seats.toSorted((a, b) => a.place - b.place);
  const [best, ...others] = ranked.map((seat) => seat.bot.name);
  const seat = seats.findIndex((other) => other.bot.id === bot && other.place > 1);
  const cause = seats[seat]?.cause;
  const detail = [
    cause && describeCause(cause, "a rival"),
    turns ? count(turns, "turn") : "walkover",
    formatWhen(endedAt),
  ].filter(Boolean);
  const drawn = ranked[1].place === 1;
  const story =
    seat >= 0 && seats.length > 2
      ? `Place ${seats[seat].place} of ${seats.length}, behind ${isolate(best)}`
      : `${isolate(best)} ${drawn ? "drew with" : "beat"} ${listed(others)}`;
  const href = game && `/watch/${game}${seat >= 0 ? `?review&seat=${seat}` : ""}`;
  return row(href, story, detail.join(" · "), Boolean(game) && seat >= 0 && make("small", "tag action", "Review"));
}

/**
 * @param {Page<Played>} page
 * @param {boolean} latest whether it is the first page
 * @param {number} [bot]
 */
export function renderPlayed({ items, next }, latest, bot) {
  refill(find("#games"), ...items.map((played) => playedRow(played, bot)));
  show(find("#no-games"), items.length === 0);
  show(find("#earlier"), next);
  show(find("#latest"), !latest);
}
