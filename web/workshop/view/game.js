// The game beside the code.

import { headingOf } from "../../shared/model/direction.js";
import { BoardView } from "../../shared/view/board.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { skinsOf } from "../../shared/view/skins.js";
import { describeCause } from "../../shared/view/words.js";
import { MOVE_NAMES } from "../../watch/model/review.js";
import { drawMove } from "../../watch/view/arrows.js";

/** @import { GameRecord } from "../../watch/model/record.js" */
/** @import { Replay } from "../../watch/model/replay.js" */
/** @import { MoveName } from "../../watch/model/review.js" */
/** @import { Run } from "../model/workshop.js" */

/** @typedef {{run: Run, replay?: Replay, wrongMove?: MoveName}} Shown */

const canvas = find("#board", HTMLCanvasElement);
const boardView = new BoardView(canvas);

/**
 * @param {Shown} shown
 * @param {number} now
 */
export function drawGame({ replay, wrongMove }, now) {
  if (!replay) return;
  const { players } = replay.record.header;
  const skins = skinsOf(players);
  boardView.draw(
    replay.board,
    ({ player, body }) => ({
      skin: skins[player],
      gaze: headingOf(body),
      label: player === 0 && players.length > 1 && !wrongMove ? "Yours" : undefined,
      lingers: true,
    }),
    now,
  );
  const head = replay.frame.snakes[0].body[0];
  if (wrongMove) boardView.overlay((pen) => drawMove(pen, head, wrongMove, { color: "#dc2626", board: replay.board }));
}

/** @param {Shown} shown */
export function renderGame({ run, replay, wrongMove }) {
  show(canvas, replay);
  show(find("#stepper"), replay && replay.record.lastTurn > 0);
  show(find("#turn"), replay || run.printed);
  const turn = replay?.turn ?? 0;
  const answer = replay?.record.answerOn(turn, 0);
  const move = wrongMove ?? (answer?.move && MOVE_NAMES[answer.move]);
  setText(find("#answer"), `Turn ${turn}${move ? `: it went ${move}` : ""}`);
  setText(find("#toggle"), replay?.playing ? "Pause" : "Play");
  Object.assign(find("#seek"), { max: replay?.record.lastTurn ?? 0, value: turn, ariaValueText: `Turn ${turn}` });

  const printed = [turn === 0 && run.printed, answer?.printed, replay?.atLatest && run.lastPrinted].filter(Boolean);
  const sent = run.sent?.[turn];
  const wantsSent = find("[name=shown]:checked", HTMLInputElement).value === "sent";
  setText(find("#output"), wantsSent ? (sent ? formatSent(sent) : "Nothing.") : printed.join("\n") || "Nothing.");
}

/** @param {object} sent */
function formatSent(sent) {
  // What a beginner needs comes first, and a cell takes one line.
  const ordered = { you: undefined, board: undefined, turn: undefined, ...sent };
  return JSON.stringify(ordered, null, 2).replace(/\{\s+("x": -?\d+,)\s+("y": -?\d+)\s+\}/g, "{$1 $2}");
}

/**
 * Says how the author's snake went out, if it did.
 * @param {GameRecord} record
 */
export function describeDeath(record) {
  const { out } = record.frameAt(record.lastTurn).snakes[0];
  return out ? describeCause(out.cause, "the rival") : "";
}

/**
 * @param {Run} run
 * @param {GameRecord} [record]
 */
export function describeRun({ outcome, turns }, record) {
  const death = record ? describeDeath(record) : "";
  if (outcome === "failed") return record ? `It stopped with an error on turn ${turns}.` : "It could not start.";
  if (outcome === "stopped") return `The game was stopped on turn ${turns}: it took more than 10 seconds of thinking.`;
  if (outcome === "won") return `It won on turn ${turns}!`;
  if (outcome === "draw") return `A draw on turn ${turns}.`;
  return `It ${death[0].toLowerCase()}${death.slice(1)} on turn ${turns}.`;
}
