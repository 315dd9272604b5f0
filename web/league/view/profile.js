// A bot's page.

import { make, makeTable, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { describeCause, isolate, tame } from "../../shared/view/words.js";
import { linkTo, nameOf, tagOf } from "./badge.js";
import { curveOf } from "./curve.js";
import { count, describeTrial, formatRating, formatWhen } from "./words.js";

/** @import { Bot, Ladder, Profile } from "../model/league.js" */

/** @param {Bot} bot */
export function renderBot(bot) {
  const { name, author, enteredAt, yardstick, status, reason, url, trial, lastFault } = bot;
  document.title = `${tame(name)} · Coil`;
  refill(find("#name"), nameOf(bot), tagOf(bot));
  const entered = `${author ? `By ${isolate(author)} · entered` : "Entered"} ${formatWhen(enteredAt)}`;
  setText(find("#about"), yardstick ? "A built-in bot, which stands in as a yardstick" : entered);
  setText(find("#reason"), `Coil paused it because ${reason}. It comes back by itself when it answers.`);
  show(find("#reason"), reason);

  show(find("#owner"), url);
  show(find("#url-row"), !bot.language);
  setText(find("#trial"), trial ? `Tried at ${formatWhen(trial.at)}: ${describeTrial(trial)}` : "");
  find("#trial").classList.toggle("failed", Boolean(trial?.problem));
  setText(find("#last-fault"), lastFault ? `Its latest fault in a game: it ${lastFault}.` : "");
  setText(find("#pause"), status === "paused" ? "Resume" : "Pause");
}

/** @param {Record<string, string | number>} figures */
function figuresOf(figures) {
  return Object.entries(figures).map(([name, value]) => make("div", "", make("dt", "", name), make("dd", "", value)));
}

/** @param {Record<string, number>} shares */
function barOf(shares) {
  const parts = Object.entries(shares).map(([className, share]) => {
    const part = make("span", className);
    part.style.flexGrow = String(share);
    return part;
  });
  return make("span", "meter", ...parts);
}

/**
 * @param {Ladder[]} ladders
 * @param {Ladder} [ladder]
 * @param {Profile} [profile]
 */
export function renderProfile(ladders, ladder, profile) {
  for (const part of document.querySelectorAll("[data-profile]")) part.toggleAttribute("hidden", !profile);
  if (!ladder || !profile) return;
  const select = find("#ladder", HTMLSelectElement);
  refill(select, ...ladders.map(({ id, name }) => new Option(name, String(id))));
  select.value = String(ladder.id);
  show(select, ladders.length > 1);
  setText(find("#ladder-link"), ladder.name);
  find("#ladder-link", HTMLAnchorElement).href = `/league/ladders/${ladder.id}`;

  const { rank, rating, games, wins, draws, losses } = profile.standing;
  const standing = {
    Rank: rank ?? (profile.playing ? "new" : "–"),
    Rating: games ? formatRating(rating) : "–",
    Won: wins,
    Drawn: draws,
    Lost: losses,
  };
  refill(find("#standing"), ...figuresOf(standing));
  refill(find("#curve"), ...curveOf(profile.curve));
  renderDeaths(profile);
  renderLatency(profile, ladder.rules.timeoutMs);
  renderRivals(profile, ladder.id);
}

/** @param {Profile} profile */
function renderDeaths({ deaths }) {
  const causes = Object.entries(deaths).sort((a, b) => b[1] - a[1]);
  const rows = causes.map(([cause, times]) => {
    const bar = barOf({ lost: times, rest: causes[0][1] - times });
    return make("li", "", make("span", "", describeCause(cause, "a rival")), make("b", "", times), bar);
  });
  refill(find("#deaths"), ...rows, rows.length === 0 && make("li", "hint", "It has not died yet."));
}

/**
 * @param {Profile} profile
 * @param {number} timeoutMs
 */
function renderLatency({ latency: { moves, medianMs, p99Ms, maxMs, timeouts, faults } }, timeoutMs) {
  const time = (/** @type {number} */ ms) => (moves ? `${ms || "<1"} ms` : "–");
  refill(find("#latency"), ...figuresOf({ Median: time(medianMs), "99% within": time(p99Ms), Slowest: time(maxMs) }));
  const failed = `${count(timeouts, "timeout")} and ${count(faults - timeouts, "other fault")}`;
  setText(find("#faults"), `${failed} in ${count(moves, "move")}. It has ${timeoutMs} ms for each.`);
}

/**
 * @param {Profile} profile
 * @param {number} ladder
 */
function renderRivals({ rivals, games, standing }, ladder) {
  const table = makeTable(
    [["Rival", "who"], ["Won"], ["Drawn"], ["Lost"], ["Share", "share extra"]],
    rivals.map(({ bot, wins, draws, losses }) => [
      linkTo(bot, `?ladder=${ladder}`),
      wins,
      draws,
      losses,
      barOf({ won: wins, rest: draws, lost: losses }),
    ]),
  );
  refill(find("#rivals"), rivals.length > 0 ? table : make("p", "hint", "It has not met any yet."));
  const partial = `Rivals, deaths and latency are of its last ${count(games, "game")}.`;
  setText(find("#window"), games < standing.games ? partial : "");
}
