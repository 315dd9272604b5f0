import { headingOf } from "../../shared/model/direction.js";
import { BoardView } from "../../shared/view/board.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { skinsOf } from "../../shared/view/skins.js";
import { palette } from "../../shared/view/theme.js";
import { asSentence, describeSetup, tame } from "../../shared/view/words.js";
import { drawMove, drawPath } from "./arrows.js";
import { renderReview } from "./review.js";
import { renderCast } from "./snakes.js";
import { renderTurn } from "./turn.js";

/** @import { Replay } from "../model/replay.js" */
/** @import { Skin } from "../../shared/view/skins.js" */

const canvas = find("#board", HTMLCanvasElement);
const boardView = new BoardView(canvas);
const slider = find("#seek", HTMLInputElement);
const font = getComputedStyle(canvas).fontFamily;

// A bot with no name goes by its URL, and a label has room only for the part that differs.
const THIS_COMPUTER = /^(localhost|127\.0\.0\.1)(?=:\d)/;
// On smaller cells, the numbers of a line are drawn larger, until they fill their cell.
const [READABLE_CELL_PX, MOST_ZOOM] = [48, 2.6];
const MOVE_COLORS = { played: "#dc2626", better: "#15803d", asked: "#1d4ed8" };

/** @type {Skin[] | undefined} by seat */
let skins;

/** @param {Replay} replay */
function skinsIn({ record }) {
  skins ??= skinsOf(record.header.players);
  return skins;
}

/**
 * @param {Replay} replay
 * @param {number} now
 */
export function drawReplay(replay, now) {
  const { players } = replay.record.header;
  const named = players.length > 1 && !replay.moment; // names would hide the arrows
  boardView.draw(
    replay.board,
    ({ player, body }) => ({
      skin: skinsIn(replay)[player],
      gaze: headingOf(body),
      label: named ? (player === replay.you ? "You" : players[player].name.replace(THIS_COMPUTER, "")) : undefined,
      lingers: [replay.turn, 0].includes(replay.frame.snakes[player].out?.turn ?? -1),
    }),
    now,
  );
  boardView.overlay((pen) => drawMarks(pen, replay));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Replay} replay
 */
function drawMarks(pen, replay) {
  const { moment, asked, pointer, frame, board } = replay;
  if (moment?.played && replay.quizzing) {
    drawMove(pen, frame.snakes[moment.seat].body[0], moment.played, { color: MOVE_COLORS.played, board });
  } else if (moment) {
    const { paths, proven } = replay.review.lineFor(moment) === "played" ? moment.playedLine : moment.betterLine;
    for (const which of /** @type {const} */ (["played", "better"])) {
      const move = moment[which];
      if (move) drawMove(pen, frame.snakes[moment.seat].body[0], move, { color: MOVE_COLORS[which], board });
    }
    const zoom = Math.max(1, Math.min(READABLE_CELL_PX / (canvas.clientWidth / board.width), MOST_ZOOM));
    // The snake that goes out is drawn last, so that nothing hides its cross.
    for (const { seat, cells, moves, out } of paths.toSorted((a, b) => Number(a.out) - Number(b.out))) {
      const path = { cells: cells.map(({ x, y }) => replay.flip([x, y])), moves, out };
      const mine = seat === moment.seat;
      const from = mine && moment.played ? 1 : 0; // its first move has a bold arrow
      drawPath(pen, path, {
        color: skinsIn(replay)[seat].edge,
        proven,
        shift: mine ? 0 : 0.22,
        from,
        font,
        board,
        zoom,
      });
    }
  }
  if (asked?.move) {
    const taken = moment?.seat === asked.seat && [moment.played, moment.better].includes(asked.move);
    drawMove(pen, frame.snakes[asked.seat].body[0], asked.move, { color: MOVE_COLORS.asked, board, aside: taken });
  }
  if (pointer) {
    pen.strokeStyle = palette().text;
    pen.lineWidth = 0.04;
    pen.strokeRect(pointer[0] + 0.02, pointer[1] + 0.02, 0.96, 0.96);
  }
}

/**
 * @param {PointerEvent} event on the board
 * @param {Replay} replay
 * @returns {import("../../shared/model/protocol.js").Cell | undefined}
 */
export function cellUnder({ offsetX, offsetY }, { board }) {
  const x = Math.floor((offsetX / canvas.clientWidth) * board.width);
  const y = Math.floor((offsetY / canvas.clientHeight) * board.height);
  return x >= 0 && x < board.width && y >= 0 && y < board.height ? [x, y] : undefined;
}

/** @param {Replay} replay */
export function renderPointer(replay) {
  const [label, { pointer, board }] = [find("#pointer"), replay];
  show(label, pointer);
  if (!pointer) return;
  const cell = canvas.clientWidth / board.width;
  const [x, y] = replay.flip(pointer);
  setText(label, `(${x}, ${y})`);
  label.style.left = `${canvas.offsetLeft + canvas.clientLeft + (pointer[0] + 0.5) * cell}px`;
  label.style.top = `${canvas.offsetTop + canvas.clientTop + pointer[1] * cell}px`;
}

/**
 * Brings the page up to date, apart from the canvas.
 * @param {Replay} replay
 */
export function renderReplay(replay) {
  const { record, turn, isPosition } = replay;
  show(find("#loading"), false);
  show(find("#watch"), true);
  show(find("#transport"), !isPosition);
  setText(find("#turn"), turn);
  setText(find("#last-turn"), isPosition ? "" : `of ${record.lastTurn}${record.end?.stopped ? ", unfinished" : ""}`);
  setText(find("#setup"), describeSetup(record.header));
  setText(find("#winner"), replay.atEnd && record.end?.winner !== undefined ? replay.nameOf(record.end.winner) : "");
  show(find("#share"), !replay.offline);
  const { players, twists } = record.header;
  show(find("#this-turn"), !twists); // its tools speak Battlesnake, which has none
  show(find("#race"), players.length === 1 && players[0].person && record.firstTurn === 0 && !isPosition);
  find("#race", HTMLAnchorElement).search = `ghost=${location.pathname.split("/")[2]}`;
  show(find("#offline"), replay.offline);
  if (replay.offline) for (const link of document.querySelectorAll(".bar a[href]")) link.removeAttribute("href");
  setText(find("#result"), outcomeOf(replay));
  setText(find("#notes"), (record.header.notes ?? []).map((note) => `${asSentence(note)}.`).join(" "));
  find("#toggle").ariaLabel = replay.playing ? "Pause" : "Play";
  find("#speed", HTMLSelectElement).value = String(replay.speed);
  Object.assign(slider, { min: record.firstTurn, max: record.lastTurn, value: turn, ariaValueText: `Turn ${turn}` });
  renderCast(replay, skinsIn(replay));
  renderReview(replay, skinsIn(replay));
  renderTurn(replay);
}

/** @param {Replay} replay */
function outcomeOf({ record, arriving, atLatest, isPosition }) {
  const { end } = record;
  if (arriving) return "Live";
  if (!atLatest) return "";
  if (!end) return "The connection was lost";
  if (end.stopped) return isPosition ? "" : "The record stops here";
  if (end.winner !== undefined) return record.header.players[end.winner].team ? "’s team wins" : " wins";
  return end.draw ? "A draw" : "Game over";
}

/** @param {{name: string}[]} players */
export function nameTab(players) {
  const names = players.map(({ name }) => tame(name));
  if (names.length > 0) document.title = `${names.length > 4 ? `${names.length} snakes` : names.join(" v ")} · Coil`;
}
