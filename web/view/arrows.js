// Marks on a board. Lengths are in cells.

import { addDisc } from "./snake.js";

/** @import { Cell } from "../model/protocol.js" */
/** @import { MoveName } from "../model/review.js" */

/** @type {Record<MoveName, Cell>} */
const WAYS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const OUTLINE = "#ffffff";
const INK = "#1c2a1e";

/**
 * Draws one move from a head, boldly.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} head
 * @param {MoveName} move
 * @param {string} color
 */
export function drawMove(pen, head, move, color) {
  inDirection(pen, head, move, () => {
    const arrow = new Path2D("M.3-.1H.72V-.27L1.1 0 .72.27V.1H.3z");
    pen.strokeStyle = OUTLINE;
    pen.lineWidth = 0.09;
    pen.stroke(arrow);
    pen.fillStyle = color;
    pen.fill(arrow);
  });
}

/**
 * Draws a snake's way as small arrows, numbered by turn. They are dashed unless it is forced.
 * @param {CanvasRenderingContext2D} pen
 * @param {{cells: Cell[], moves: MoveName[], out: boolean}} path
 * @param {{color: string, proven: boolean, shift: number, font: string}} style shift keeps snakes that share cells apart
 */
export function drawPath(pen, { cells, moves, out }, { color, proven, shift, font }) {
  pen.save();
  pen.translate(shift, shift);
  for (const [stroke, width] of /** @type {const} */ ([
    [OUTLINE, 0.14],
    [color, 0.07],
  ])) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    for (const [step, move] of moves.entries()) {
      inDirection(pen, cells[step], move, () => {
        pen.setLineDash(proven ? [] : [0.04, 0.15]);
        pen.stroke(new Path2D("M.18 0H.78"));
        pen.setLineDash([]);
        pen.stroke(new Path2D("M.66-.12.78 0 .66.12"));
      });
    }
  }
  // Backwards, so that where a snake comes round again the earlier number is on top.
  for (let step = moves.length; step > 0; step--) {
    drawStop(pen, cells[step], out && step === moves.length ? "✕" : String(step), color, font);
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {string} text
 * @param {string} color
 * @param {string} font
 */
function drawStop(pen, [x, y], text, color, font) {
  const TEXT_SCALE = 100; // browsers round tiny fonts up
  pen.save();
  pen.translate(x + 0.5, y + 0.5);
  pen.beginPath();
  addDisc(pen, [0, 0], 0.19);
  pen.fillStyle = OUTLINE;
  pen.fill();
  pen.strokeStyle = color;
  pen.lineWidth = 0.05;
  pen.stroke();
  pen.scale(1 / TEXT_SCALE, 1 / TEXT_SCALE);
  pen.font = `800 ${0.23 * TEXT_SCALE}px ${font}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = INK;
  pen.fillText(text, 0, 1);
  pen.restore();
}

/**
 * Runs draw with the origin in the middle of a cell, and x pointing the way of a move.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {MoveName} move
 * @param {() => void} draw
 */
function inDirection(pen, [x, y], move, draw) {
  const [dx, dy] = WAYS[move];
  pen.save();
  pen.transform(dx, dy, -dy, dx, x + 0.5, y + 0.5);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  draw();
  pen.restore();
}
