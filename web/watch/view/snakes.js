// The list of a replay's snakes.

import { find, instantiate, setText, show, syncList } from "../../shared/view/dom.js";
import { paintEmblem } from "../../shared/view/skins.js";
import { countOf, describeCause, tame } from "../../shared/view/words.js";

/** @import { Out } from "../model/record.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { Skin } from "../../shared/view/skins.js" */

/**
 * @param {Replay} replay
 * @param {Skin[]} skins
 */
export function renderCast(replay, skins) {
  const newRow = () => instantiate("#snake-row");
  syncList(find("#snakes"), [...skins.keys()], Number, newRow, (row, seat) =>
    updateRow(row, replay, seat, skins[seat]),
  );
}

/**
 * @param {HTMLElement} row
 * @param {Replay} replay
 * @param {number} seat
 * @param {Skin} skin
 */
function updateRow(row, replay, seat, skin) {
  const { record, turn } = replay;
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, row);
  const { body, health, out, points = 0 } = replay.frame.snakes[seat];
  const answer = !out || out.turn === turn ? record.answerOn(turn - 1, seat) : undefined;
  const fault = record.faultBefore(turn, seat);
  row.classList.toggle("out", Boolean(out));
  paintEmblem(part(".emblem"), seat, skin);
  setText(part(".name"), replay.nameOf(seat));
  setText(part(".latency"), answer?.ms ? `${answer.ms} ms` : "");
  const state = out
    ? describeOut(replay, out)
    : `Length ${body.length}${record.header.party ? "" : ` · Health ${health}`}`;
  setText(
    part(".facts"),
    record.header.party ? `${countOf(points, "point")} · ${body.length ? state : "Joins later"}` : state,
  );
  part(".gauge").style.setProperty("--health", `${out ? 0 : Math.min(health, 100)}%`);
  show(part(".shout"), answer?.shout);
  setText(part(".shout bdi"), tame(answer?.shout ?? ""));
  // It printed this as it looked at the board that is shown.
  const printed = record.answerOn(turn, seat)?.printed ?? "";
  show(part(".printed"), printed);
  setText(part(".printed"), printed.split("\n").map(tame).join("\n"));
  setText(part(".fault"), fault ? describeFault(fault) : "");
}

/** @param {{number: number, turn: number, message: string}} fault the latest */
function describeFault({ number, turn, message }) {
  return `${number === 1 ? "A fault" : `${number} faults, the last`} on turn ${turn}: ${message}`;
}

/**
 * @param {Replay} replay
 * @param {Out} out
 */
function describeOut({ record }, { cause, by, turn, guessed }) {
  const other = record.header.players.find((player) => player.id === by)?.name ?? "another snake";
  return `${describeCause(cause, other)}${turn ? ` on turn ${turn}` : ""}${guessed ? ", probably: the file lacks its last move" : ""}`;
}
