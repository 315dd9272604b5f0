// The card about one snake on the turn that is shown.

import { MOVE_NAMES } from "../model/review.js";
import { find, setText, show, syncList } from "./dom.js";
import { tame } from "./words.js";

/** @import { Replay } from "../model/replay.js" */

const seats = find("#seat", HTMLSelectElement);
const passing = [...document.querySelectorAll("#passing input")].filter((box) => box instanceof HTMLInputElement);

// The moves are ticked afresh for each position, and then left to the user.
let tickedFor = "";

/** @param {Replay} replay */
export function renderTurn(replay) {
  const { record, frame, turn, seat, asked, moment } = replay;
  show(find("#turn-tools"), seat >= 0);
  show(seats, seat >= 0);
  setText(find("#turn-title"), `Turn ${turn}`);
  if (seat < 0) return setText(find("#answer"), "No snake is left to move.");

  const { players } = record.header;
  const living = [...players.keys()].filter((seat) => !frame.snakes[seat].out);
  syncList(seats, living, Number, (seat) => new Option(players[seat].name, String(seat)));
  seats.value = String(seat);

  const answer = record.answerOn(turn, seat);
  const move = answer?.move && MOVE_NAMES[answer.move];
  const verb = players[seat].person ? "Chose" : "Answered with";
  setText(find("#answer"), answer ? describeAnswer(verb, { ...answer, move }) : "The record has no move from here.");
  setText(find("#asked"), asked?.text ?? "");
  find("#asked").classList.toggle("failed", Boolean(asked?.failed));

  const accepted = moment?.seat === seat && moment.accept.length > 0 ? moment.accept : undefined;
  if (tickedFor === `${turn} ${seat} ${accepted}`) return;
  tickedFor = `${turn} ${seat} ${accepted}`;
  for (const box of passing)
    box.checked = accepted?.some((name) => name === box.value) ?? (Boolean(move) && box.value !== move);
}

export function chosenMoves() {
  return passing.filter((box) => box.checked).map((box) => box.value);
}

/**
 * @param {string} verb
 * @param {{move?: string, ms: number, shout?: string, fault?: string}} answer
 */
export function describeAnswer(verb, { move, ms, shout, fault }) {
  if (fault) return `Fault: ${fault}.${move ? ` It went ${move}.` : ""}`;
  if (!move) return "Made no move.";
  return `${verb} “${move}”${ms ? ` in ${ms} ms` : ""}${shout ? `, shouting “${tame(shout)}”` : ""}.`;
}
