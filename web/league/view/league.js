// The league's front page.

import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { linkTo } from "./badge.js";
import { row } from "./played.js";
import { standingsTable } from "./standings.js";
import { count, describeBarred, describeFormat, describeLadder, describeProgress } from "./words.js";

/** @import { Badge, Ladder, Overview, Standing, Tournament } from "../model/league.js" */

/** @param {Overview} overview */
export function renderOverview(overview) {
  const { entry, host, queued, running } = overview;
  setText(find("#barred"), describeBarred(overview));
  show(find("#barred"), overview.barred);
  const waiting = queued ? `, and ${queued.toLocaleString("en")} queued` : "";
  const usual = "Enter a bot by its URL, and it plays by itself.";
  setText(find("#activity"), queued + running ? `${count(running, "game")} running${waiting}.` : usual);
  show(find("#enter"), host || entry !== "closed");
  show(find("#closed"), entry === "closed");
  show(find("#invite-row"), !host && entry === "invite");
}

/** @param {{ladder: Ladder, best: Standing[]}[]} ladders */
export function renderLadders(ladders) {
  const cards = ladders.map(({ ladder, best }) => {
    const title = make("h2", "", make("bdi", "", ladder.name), ladder.paused && make("small", "tag paused", "paused"));
    const more = make("a", { className: "button", href: `/league/ladders/${ladder.id}` }, "Standings and games");
    const about = make("p", "hint", describeLadder(ladder));
    return make("section", "card", make("div", "top small", title, more), about, standingsTable(best, ladder.id));
  });
  refill(find("#ladders"), ...cards, cards.length === 0 && make("p", "card", "There is no ladder."));
  const options = ladders.map(({ ladder }) => new Option(ladder.name, String(ladder.id)));
  refill(find("[name=seedFrom]"), ...options);
}

/** @param {Tournament[]} tournaments */
export function renderTournaments(tournaments) {
  show(find("#tournaments-card"), tournaments.length);
  const rows = tournaments.map((tournament) => {
    const { id, name, status } = tournament;
    const detail = `${describeFormat(tournament)} · ${describeProgress(tournament)}`;
    return row(`/league/tournaments/${id}`, name, detail, make("small", `tag ${status}`, status));
  });
  refill(find("#tournaments"), ...rows);
}

/**
 * @param {Badge[]} bots
 * @param {(bot: Badge) => boolean} isMine
 */
export function renderBots(bots, isMine) {
  const chips = (/** @type {Badge[]} */ some) => some.map((bot) => make("li", "", linkTo(bot)));
  refill(find("#bots"), ...chips(bots));
  refill(find("#mine"), ...chips(bots.filter(isMine)));
  show(find("#mine-card"), bots.some(isMine));
}
