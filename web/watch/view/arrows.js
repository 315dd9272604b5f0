// Marks on a board. Lengths are in cells.

import { addDisc } from "../../shared/view/snake.js";

/** @import { Cell } from "../../shared/model/protocol.js" */
/** @import { MoveName } from "../model/review.js" */

/** @type {Record<MoveName, Cell>} */
const WAYS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const OUTLINE = "#ffffff";
const INK = "#1c2a1e";
const CROSS = "#b91c1c";

/** @typedef {{width: number, height: number}} Size */

/**
 * @param {Cell} cell
 * @param {MoveName} move
 * @param {Size} board
 */
function leavesBoard([x, y], move, { width, height }) {
  const [dx, dy] = WAYS[move];
  return x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height;
}

/**
 * Draws one move from a head, boldly.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} head
 * @param {MoveName} move
 * @param {{color: string, board: Size, aside?: boolean}} style aside puts it next to another arrow
 */
export function drawMove(pen, head, move, { color, board, aside }) {
  inDirection(pen, head, move, () => {
    // At an edge it stops short, to stay in sight.
    pen.translate(leavesBoard(head, move, board) ? -0.75 : 0, aside ? 0.24 : 0);
    const arrow = new Path2D("M.2-.1H.48V-.26L.84 0 .48.26V.1H.2z");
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
 * @param {{color: string, proven: boolean, shift: number, from: number, font: string, board: Size, zoom: number}} style
 *   shift keeps snakes that share cells apart, from is the first step that needs an arrow, and zoom enlarges the numbers
 */
export function drawPath(pen, { cells, moves, out }, { color, proven, shift, from, font, board, zoom }) {
  pen.save();
  pen.translate(shift, shift);
  for (const [stroke, width] of /** @type {const} */ ([
    [OUTLINE, 0.14],
    [color, 0.07],
  ])) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    for (let step = from; step < moves.length; step++) {
      inDirection(pen, cells[step], moves[step], () => {
        pen.setLineDash(proven ? [] : [0.04, 0.15]);
        pen.stroke(new Path2D("M.18 0H.78"));
        pen.setLineDash([]);
        pen.stroke(new Path2D("M.66-.12.78 0 .66.12"));
      });
    }
  }
  // Backwards, so that where a snake comes round again the earlier number is on top.
  for (let step = moves.length - Number(out); step > 0; step--)
    drawStop(pen, cells[step], String(step), { color, font, zoom });
  if (out) {
    const [x, y] = cells[moves.length];
    const inSight = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.min(Math.max(at + shift, -0.29), side - 0.71) - shift;
    drawCross(pen, [inSight(x, board.width), inSight(y, board.height)]);
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 */
function drawCross(pen, cell) {
  inDirection(pen, cell, "right", () => {
    pen.beginPath();
    addDisc(pen, [0, 0], 0.2);
    pen.fillStyle = CROSS;
    pen.fill();
    pen.strokeStyle = OUTLINE;
    pen.lineWidth = 0.055;
    pen.stroke();
    pen.stroke(new Path2D("M-.08-.08.08.08M.08-.08-.08.08"));
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {string} text
 * @param {{color: string, font: string, zoom: number}} style
 */
function drawStop(pen, [x, y], text, { color, font, zoom }) {
  const TEXT_SCALE = 100; // browsers round tiny fonts up
  pen.save();
  pen.translate(x + 0.5, y + 0.5);
  pen.scale(zoom, zoom);
  pen.beginPath();
  addDisc(pen, [0, 0], 0.19);
  pen.fillStyle = OUTLINE;
  pen.fill();
  pen.strokeStyle = color;
  pen.lineWidth = 0.05 / Math.sqrt(zoom);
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
