import { find, instantiate, place, setText, show, syncList } from "../../shared/view/dom.js";
import { asSentence } from "../../shared/view/words.js";
import { drawGraph } from "./graph.js";

/** @import { Replay } from "../model/replay.js" */
/** @import { Findings, Moment } from "../model/review.js" */
/** @import { Skin } from "../../shared/view/skins.js" */

const KINDS = { blunder: "Blunder", missedWin: "Missed win", mistake: "Mistake", guess: "Guess", badLuck: "Bad luck" };

/** @param {Moment} moment */
function kindOf({ kind, fault }) {
  return fault ? "Fault" : KINDS[kind];
}

const upright = matchMedia("(orientation: portrait)");
const placeMoment = () => place(find("#moment"), find(upright.matches ? "#moment-by-board" : "#review"));
upright.addEventListener("change", placeMoment);
placeMoment();

/** @type {Findings | undefined} */
let graphed;

/**
 * @param {Replay} replay
 * @param {Skin[]} skins
 */
export function renderReview(replay, skins) {
  const { review, record, moment } = replay;
  const { status, progress = 0, review: findings } = review.state;
  show(
    find("#review"),
    !replay.isPosition && !record.header.party && !record.header.twists && (findings || !replay.offline),
  );
  show(find("#start-review"), !findings && !review.busy);
  find("#start-review", HTMLButtonElement).disabled = replay.arriving;
  show(find("#review-progress"), review.busy);
  find("#review-progress", HTMLProgressElement).value = progress;
  setText(find("#review-status"), describeState(replay));
  find("#review-status").classList.toggle("failed", status === "failed");

  show(find("#graph"), findings && skins.length > 1);
  if (findings && findings !== graphed) drawGraph(findings, review.moments, skins);
  graphed = findings;
  find("#cursor").style.left = `${(100 * (replay.turn - record.firstTurn)) / (record.lastTurn - record.firstTurn)}%`;

  show(find("#moments"), review.moments.length > 0);
  const newRow = (/** @type {number} */ index) => momentRow(review.moments[index], replay);
  syncList(find("#moments"), [...review.moments.keys()], Number, newRow, (row, index) => {
    find("button", HTMLElement, row).ariaCurrent = String(review.moments[index] === moment);
  });
  show(find("#moment"), moment);
  if (moment) renderMoment(moment, replay);
}

/** @param {Replay} replay */
function describeState({ review: { state, moments }, you, ownSeat }) {
  switch (state.status) {
    case "none":
      return "The expert looks for the moves that decided this game.";
    case "queued":
      return state.ahead
        ? `Waiting for ${state.ahead} other ${state.ahead === 1 ? "review" : "reviews"}…`
        : "Reviewing…";
    case "running":
      return "Reviewing…";
    case "failed":
      return asSentence(state.error ?? "it failed");
  }
  const losses = (state.review?.losses ?? [])
    .filter(({ from, out }) => from < out)
    .sort((a, b) => Number(b.seat === ownSeat) - Number(a.seat === ownSeat))
    .map(({ snake, seat, from, proven }) => {
      const [was, seems] = seat === you ? ["You were", "You seem"] : [`${snake} was`, `${snake} seems`];
      return `${proven ? was : `${seems} to have been`} lost from turn ${from}.`;
    });
  return [...(moments.length > 0 ? [] : ["No single move was found to have decided it."]), ...losses.slice(0, 3)].join(
    " ",
  );
}

/**
 * @param {Moment} moment
 * @param {Replay} replay
 */
function momentRow(moment, replay) {
  const { turn, seat, kind, proven } = moment;
  const row = instantiate("#moment-row");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, row);
  part(".dot").classList.add(kind);
  setText(part(".when"), turn);
  setText(part("bdi"), seat === replay.you ? "You" : moment.snake);
  setText(part(".kind"), kindOf(moment));
  setText(part("small"), kind === "guess" ? "" : proven ? "proven" : "estimated");
  return row;
}

/**
 * @param {Moment} moment
 * @param {Replay} replay
 */
function renderMoment(moment, replay) {
  const shown = replay.review.lineFor(moment);
  const isGuess = moment.kind === "guess";
  const line = shown === "played" ? moment.playedLine : moment.betterLine;
  setText(find("#moment-title"), `${kindOf(moment)} ${moment.played ? "by" : "for"} ${replay.nameOf(moment.seat)}`);
  const { quizzing, review } = replay;
  const missed = review.miss?.moment === moment ? `Not ${review.miss.move} either.` : `You went ${moment.played}.`;
  const praise = review.answered.get(moment) ? "You found it! " : "";
  setText(find("#moment-why"), quizzing ? `${missed} Find the better move.` : praise + moment.why);
  show(find("#quiz"), quizzing);
  show(find("#moment-proof"), !quizzing);
  show(find("#lines"), moment.played && !quizzing);
  setText(find("#played-label"), `${moment.fault ? "Went" : "Played"}: ${moment.played}`);
  setText(find("#better-label"), `${isGuess ? "Luckier" : "Better"}: ${moment.better}`);
  find(`#lines [value=${shown}]`, HTMLInputElement).checked = true;
  const forced = isGuess
    ? "After the unlucky guess, nothing could be done."
    : "Proven: this line is forced, given no new food.";
  setText(find("#moment-proof"), line.proven ? forced : "Estimated: one way that it could go.");
  show(find("[data-tool=lesson]"), moment.accept.length > 0 && !replay.offline && !quizzing);
}
