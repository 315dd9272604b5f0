import { refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { tame } from "../../shared/view/words.js";
import { pendingRow } from "./played.js";
import { standingsTable } from "./standings.js";
import { count, describeLadder } from "./words.js";

/** @import { LadderState, Standing } from "../model/league.js" */

const LIVE_SHOWN = 6;

/**
 * @param {LadderState} ladder
 * @param {Standing[]} standings
 */
export function renderLadder(ladder, standings) {
  document.title = `${tame(ladder.name)} · Coil`;
  setText(find("#name"), ladder.name);
  setText(find("#about"), `${describeLadder(ladder)} · up to ${ladder.gamesPerHour.toLocaleString("en")} an hour`);
  const idle = whyIdle(ladder, standings);
  setText(find("#idle"), idle);
  show(find("#idle"), idle);
  refill(find("#standings"), standingsTable(standings, ladder.id));
  refill(find("#playing"), ...ladder.playing.slice(0, LIVE_SHOWN).map(pendingRow));
  setText(find("#pause"), ladder.paused ? "Resume" : "Pause");
}

/**
 * @param {LadderState} ladder
 * @param {Standing[]} standings
 */
function whyIdle({ paused, seats }, standings) {
  const active = standings.filter(({ bot }) => bot.status === "active");
  if (paused) return "The host has paused this ladder.";
  if (active.every(({ bot }) => bot.yardstick)) return "Games start when a bot is entered, and is active.";
  return active.length < seats ? `A game needs ${count(seats - active.length, "more active bot")}.` : "";
}
