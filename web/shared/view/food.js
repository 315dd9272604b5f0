import { addDisc } from "./snake.js";
import { reducedMotion } from "./theme.js";

/** @import { Board } from "../model/board.js" */
/** @import { Cell } from "../model/protocol.js" */
/** @import { Palette } from "./theme.js" */

/** @typedef {Pick<Board, "food" | "meals"> & {settings: {tickMs: number}}} Larder */

const APPLE = "#ef4136";
const POP_MS = 260;
const CRUMBS_MS = 380;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Larder} board
 * @param {Palette} colors
 * @param {number} now
 */
export function drawFood(pen, board, colors, now) {
  for (const { cell, since } of board.food) {
    const grown = Math.min(Math.max((now - since) / POP_MS, 0), 1);
    const breath = 1 + 0.04 * Math.sin(now / 260 + cell[0] + cell[1]);
    drawApple(pen, cell, reducedMotion() ? 1 : grown * (2 - grown) * breath, colors);
  }
  // The server has eaten these already, but the head that we show is still on its way.
  for (const { cell, since } of board.meals) {
    const approach = (now - since) / board.settings.tickMs;
    if (approach < 1) drawApple(pen, cell, Math.min(2 - 2 * approach, 1), colors);
  }
  if (!reducedMotion()) drawCrumbs(pen, board, now);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Larder} board
 * @param {number} now
 */
function drawCrumbs(pen, board, now) {
  pen.beginPath();
  for (const { cell, since } of board.meals) {
    const age = (now - since - board.settings.tickMs * 0.6) / CRUMBS_MS;
    if (age < 0 || age > 1) continue;
    const distance = 0.4 + 0.7 * age * (2 - age);
    for (let i = 0; i < 7; i++) {
      const angle = i * 0.9 + since;
      const [x, y] = [cell[0] + 0.5 + Math.cos(angle) * distance, cell[1] + 0.5 + Math.sin(angle) * distance];
      addDisc(pen, [x, y], 0.11 * (1 - age));
    }
  }
  pen.fillStyle = APPLE;
  pen.fill();
}

const FRUIT = new Path2D("M0-20C14-32 37-24 37 2 37 24 20 40 0 35-20 40-37 24-37 2-37-24-14-32 0-20z");
const SHINE = new Path2D("M-26 0c-2-9 2-16 9-16 4 1 3 5 0 7s-3 5-4 9-4 4-5 0z");
const STALK = new Path2D("M-3-18-7-38l6-2 4 22z");
const LEAF = new Path2D("M2-28C4-42 16-46 27-43 25-31 14-25 2-28z");

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {number} size
 * @param {Palette} colors
 */
function drawApple(pen, [x, y], size, colors) {
  const paint = (/** @type {Path2D} */ shape, /** @type {string} */ color) => {
    pen.fillStyle = color;
    pen.fill(shape);
  };
  pen.save();
  pen.translate(x + 0.5, y + 0.6);
  pen.scale(size / 100, size / 100);
  paint(FRUIT, colors.shadow);
  pen.translate(0, -8);
  paint(STALK, "#8a5a2b");
  paint(FRUIT, APPLE);
  paint(SHINE, "#ffffff99");
  paint(LEAF, "#3fa535");
  pen.restore();
}
