import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { describeSetup, isolate, tame } from "../../shared/view/words.js";
import { matchesOf, tableOf } from "./bracket.js";
import { count, describeDown, describeFormat, describeLeftOut, describeProgress, describeTieBreak } from "./words.js";

/** @import { TournamentState } from "../model/league.js" */

/**
 * @param {TournamentState} state with no result, unless they are revealed
 * @param {boolean} revealed
 */
export function renderTournament(state, revealed) {
  const { name, rules, replays, status, entrants, matches, everyone } = state;
  const begun = matches.length > 0;
  document.title = `${tame(name)} · Coil`;
  setText(find("#name"), name);
  const draws = replays ? `up to ${count(replays, "draw")} replayed in a match` : "draws are not replayed";
  const terms = [describeFormat(state), describeSetup(rules), `${rules.timeoutMs} ms a move`, draws];
  setText(find("#about"), terms.join(" · "));

  const won = revealed && status === "finished" && `${isolate(entrants[0].bot.name)} is the champion`;
  const hidden = begun && !revealed ? " Results are hidden here until you ask." : "";
  setText(find("#status"), `${won || describeProgress(state)}.${hidden} ${won ? describeTieBreak(state) : ""}`.trim());
  show(find("#projector"), status !== "cancelled");
  for (const selector of ["#reveal", "#csv"]) show(find(selector), begun);
  setText(find("#reveal"), revealed ? "Hide the results" : "Show the results");
  for (const selector of ["#start", "#deadline-row"]) show(find(selector), !begun);

  setText(find("#left-out"), `${describeDown(state)} ${describeLeftOut(state)}`.trim());
  show(find("#left-out"), state.leftOut || state.down);

  show(find("#draw"), begun);
  find("#draw").classList.toggle("last", state.format === "round-robin");
  setText(find("#draw-title"), revealed ? "Matches" : "The draw");
  refill(find("#matches"), matchesOf(state, { links: true }));
  setText(find("#table-title"), begun && revealed ? "Standings" : count(entrants.length, "entrant"));
  refill(find("#entrants"), entrants.length > 0 ? tableOf(state, { links: true }) : make("p", "hint", "Nobody yet."));
  const who = everyone
    ? "Every bot that is active at the deadline plays."
    : "Owners enter their bots until the deadline.";
  const seeds = state.seedOrder
    ? "Seeds are as their ladder stood when it was deleted."
    : "Seeds follow the ladder until then.";
  setText(find("#table-note"), status === "open" ? `${who} ${seeds}` : "");
}
