import { headingOf } from "../model/direction.js";
import { BoardView } from "./board.js";
import { find, instantiate, setText, show, syncList } from "./dom.js";
import { dyed, paintEmblem, SKINS } from "./skins.js";
import { asSentence, describeCause } from "./words.js";

/** @import { EngineSnake, Frame, Replay } from "../model/replay.js" */
/** @import { Skin } from "./skins.js" */

const boardView = new BoardView(find("#board", HTMLCanvasElement));
const slider = find("#seek", HTMLInputElement);

// A bot with no name goes by its URL, and a label has room only for the part that differs.
const THIS_COMPUTER = /^(localhost|127\.0\.0\.1)(?=:\d)/;

/** @type {Skin[]} by seat */
const skins = [];

/**
 * @param {Frame} frame
 * @param {number} seat
 */
function skinOf(frame, seat) {
  if (!skins[seat]) {
    // A bot that plays itself would be one colour all over the board.
    const { Color } = frame.Snakes[seat];
    const isFirst = frame.Snakes.findIndex((snake) => snake.Color === Color) === seat;
    skins[seat] = dyed(SKINS[seat % SKINS.length], isFirst ? Color : "");
  }
  return skins[seat];
}

/**
 * @param {Replay} replay
 * @param {number} now
 */
export function drawReplay({ board, frame }, now) {
  if (!board) return;
  boardView.draw(
    board,
    ({ player, body }) => ({
      skin: skinOf(frame, player),
      gaze: headingOf(body),
      label: frame.Snakes.length > 1 ? frame.Snakes[player].Name.replace(THIS_COMPUTER, "") : undefined,
      lingers: [frame.Turn, 0].includes(frame.Snakes[player].Death?.Turn ?? -1),
    }),
    now,
  );
}

/**
 * Brings the page up to date, apart from the canvas.
 * @param {Replay} replay
 */
export function renderReplay(replay) {
  const { game, frame, frames } = replay;
  if (!frame) return;
  const isPosition = frames.length === 1 && replay.feed === "whole";
  show(find("#loading"), false);
  show(find("#watch"), true);
  show(find("#transport"), !isPosition);
  setText(find("#turn"), frame.Turn);
  setText(find("#last-turn"), isPosition ? "" : `of ${frames[frames.length - 1].Turn}`);
  setText(find("#setup"), `${game.Ruleset.name} rules · ${game.Map} map · ${game.Width}×${game.Height}`);
  setText(find("#outcome"), outcomeOf(replay, isPosition));
  setText(find("#notes"), (game.Notes ?? []).map((note) => `${asSentence(note)}.`).join(" "));
  find("#toggle").ariaLabel = replay.playing ? "Pause" : "Play";
  slider.max = String(frames.length - 1);
  slider.value = String(replay.index);
  slider.ariaValueText = `Turn ${frame.Turn}`;

  const seats = [...frame.Snakes.keys()];
  const newRow = () => instantiate("#snake-row");
  syncList(find("#snakes"), seats, Number, newRow, (row, seat) => updateRow(row, replay, seat));
}

/**
 * @param {Replay} replay
 * @param {boolean} isPosition
 */
function outcomeOf({ game, frame, feed, atLatest }, isPosition) {
  if (feed === "arriving") return game.Status === "running" ? "Live" : "";
  if (!atLatest) return "";
  if (feed === "lost") return "The connection was lost";
  if (!game.Result) return isPosition ? "" : "The record stops here";
  if (game.Result.Winner) return `${nameOf(frame, game.Result.Winner)} wins`;
  return game.Result.Draw ? "A draw" : "Game over";
}

/**
 * @param {Frame} frame
 * @param {string} id
 */
function nameOf(frame, id) {
  return frame.Snakes.find((snake) => snake.ID === id)?.Name ?? "another snake";
}

/**
 * @param {HTMLElement} row
 * @param {Replay} replay
 * @param {number} seat
 */
function updateRow(row, replay, seat) {
  const { frame } = replay;
  const fault = replay.latestFault(seat);
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, row);
  const snake = frame.Snakes[seat];
  const current = !snake.Death || snake.Death.Turn === frame.Turn;
  row.classList.toggle("out", Boolean(snake.Death));
  paintEmblem(part(".emblem"), seat, skinOf(frame, seat));
  setText(part(".name"), snake.Name);
  setText(part(".latency"), current && snake.Latency !== "0" ? `${snake.Latency} ms` : "");
  setText(part(".facts"), deathOf(frame, snake) ?? `Length ${snake.Body.length} · Health ${snake.Health}`);
  part(".gauge").style.setProperty("--health", `${snake.Death ? 0 : Math.min(snake.Health, 100)}%`);
  show(part(".shout"), current && snake.Shout);
  setText(part(".shout bdi"), snake.Shout.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " "));
  setText(part(".fault"), fault ? `Fault ${fault.number}, on turn ${fault.turn}: ${fault.message}` : "");
}

/**
 * @param {Frame} frame
 * @param {EngineSnake} snake
 */
function deathOf(frame, { Death: death }) {
  if (!death) return undefined;
  const cause = describeCause(death.Cause, nameOf(frame, death.EliminatedBy));
  return `${cause}${death.Turn ? ` on turn ${death.Turn}` : ""}${death.Guessed ? ", probably: the file lacks its last move" : ""}`;
}
