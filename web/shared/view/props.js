// Draws what twists put on a board. Lengths are in cells.

import { addDisc } from "./snake.js";
import { reducedMotion } from "./theme.js";

/** @import { Board } from "../model/board.js" */
/** @import { Cell } from "../model/protocol.js" */

// Twins share a colour and a number of arcs, so they can be paired without colour vision too.
const PAIRS = [
  { color: "#06b6d4", arcs: 2 },
  { color: "#f59e0b", arcs: 5 },
];
const CAP = new Path2D("M-40 4C-40-46 40-46 40 4z");
const STEM = new Path2D("M-12 0h24l3 34Q0 42-15 34z");
const SPOTS = new Path2D("M-25-9a6 6 0 1 0 0-.1M-5-21a7 7 0 1 0 0-.1M14-7a6 6 0 1 0 0-.1");
const NIGHT = "#060b12";

/**
 * Rings are drawn over the snakes, whose cut ends they hide.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell[]} rings
 * @param {number} now
 */
export function drawPortals(pen, rings, now) {
  for (const [index, [x, y]] of rings.entries()) {
    const { color, arcs } = PAIRS[Math.floor(index / 2) % PAIRS.length];
    pen.save();
    pen.translate(x + 0.5, y + 0.5);
    pen.beginPath();
    addDisc(pen, [0, 0], 0.45);
    Object.assign(pen, { fillStyle: "#111c2b", strokeStyle: color, lineWidth: 0.13, lineCap: "round" });
    pen.fill();
    pen.stroke();
    pen.rotate(reducedMotion() ? 0 : now / 500);
    pen.lineWidth = 0.09;
    for (let arc = 0; arc < arcs; arc++) {
      pen.beginPath();
      pen.arc(0, 0, 0.22, (2 * Math.PI * arc) / arcs, (2 * Math.PI * (arc + 0.8 / arcs)) / arcs);
      pen.stroke();
    }
    pen.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell[]} toadstools
 */
export function drawPoison(pen, toadstools) {
  for (const [x, y] of toadstools) {
    pen.save();
    pen.translate(x + 0.5, y + 0.5);
    pen.scale(0.01, 0.01);
    Object.assign(pen, { strokeStyle: "#4c1d95", lineWidth: 9, lineJoin: "round", fillStyle: "#f5f0ff" });
    pen.stroke(STEM);
    pen.fill(STEM);
    pen.stroke(CAP);
    pen.fillStyle = "#9333ea";
    pen.fill(CAP);
    pen.fillStyle = "#f5f0ff";
    pen.fill(SPOTS);
    pen.restore();
  }
}

/**
 * Food glows, so that a player has somewhere to go. The danger is what lies on the way.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {Cell} head
 * @param {number} depth from 0 to 1
 */
export function drawDarkness(pen, { width, height, settings, props: { sight = 0 }, food }, [x, y], depth) {
  const night = pen.createRadialGradient(0, 0, sight - 0.5, 0, 0, sight + 1);
  night.addColorStop(0, `${NIGHT}00`);
  night.addColorStop(1, NIGHT);
  pen.save();
  Object.assign(pen, { fillStyle: night, globalAlpha: depth });
  // Light crosses a wrapped edge, so there the dark is a tile round the head, repeated.
  const [left, top] = settings.wrap ? [Math.round(x - width / 2), Math.round(y - height / 2)] : [0, 0];
  for (const across of settings.wrap ? [-width, 0, width] : [0]) {
    for (const down of settings.wrap ? [-height, 0, height] : [0]) {
      pen.translate(x + across, y + down);
      pen.fillRect(left - x, top - y, width, height);
      pen.translate(-x - across, -y - down);
    }
  }
  pen.beginPath();
  for (const { cell } of food) addDisc(pen, [cell[0] + 0.5, cell[1] + 0.55], 0.13);
  pen.fillStyle = "#ef4136";
  pen.fill();
  pen.restore();
}
