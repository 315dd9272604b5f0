// The card about one snake on the turn that is shown.

import { find, setText, show, syncList } from "../../shared/view/dom.js";
import { tame } from "../../shared/view/words.js";
import { MOVE_NAMES } from "../model/review.js";

/** @import { Replay } from "../model/replay.js" */

const seats = find("#seat", HTMLSelectElement);
const passing = [...document.querySelectorAll("#passing input")].filter((box) => box instanceof HTMLInputElement);

// The moves are ticked afresh for each position, and then left to the user.
let tickedFor = "";

/** @param {Replay} replay */
export function renderTurn(replay) {
  const { record, frame, turn, seat, asked, moment } = replay;
  show(find("#turn-tools"), seat >= 0 && !replay.offline);
  show(seats, seat >= 0);
  setText(find("#turn-title"), `Turn ${turn}`);
  if (seat < 0) return setText(find("#answer"), "No snake is left to move.");

  const { players } = record.header;
  const alive = [...players.keys()].filter((seat) => !frame.snakes[seat].out);
  syncList(seats, alive, Number, (seat) => new Option(replay.nameOf(seat), String(seat)));
  seats.value = String(seat);

  const answer = record.answerOn(turn, seat);
  const move = answer?.move && MOVE_NAMES[answer.move];
  const verb = players[seat].person ? "Chose" : "Answered with";
  setText(find("#answer"), answer ? describeAnswer(verb, { ...answer, move }) : "The record has no move from here.");
  setText(find("#asked"), asked?.text ?? "");
  find("#asked").classList.toggle("failed", Boolean(asked?.failed));

  const accepted = moment?.seat === seat && moment.accept.length > 0 ? moment.accept : undefined;
  const fatal = replay.fatal?.turn === turn && replay.fatal.seat === seat ? replay.fatal.moves : undefined;
  if (tickedFor === `${turn} ${seat} ${accepted} ${fatal}`) return;
  tickedFor = `${turn} ${seat} ${accepted} ${fatal}`;
  // Without a review, the move that was played is taken for the wrong one, unless no other lives.
  const living = fatal ? passing.map((box) => box.value).filter((name) => !fatal.includes(name)) : [];
  /** @type {string[]} */
  const ticked = accepted ?? (living.length > 1 ? living.filter((name) => name !== move) : living);
  for (const box of passing) {
    box.checked = ticked.includes(box.value);
    box.parentElement?.classList.toggle("fatal", Boolean(fatal?.includes(box.value)));
  }
  show(find("#fatal-note"), fatal?.length);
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
