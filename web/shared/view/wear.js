// What a snake can wear. Each thing is small, and leaves its colour and its marks in sight.

/** @import { Cell } from "../model/protocol.js" */

const INK = "#1f2937";
const GOLD = "#fcd34d";

/**
 * Fills and paths, in hundredths of a cell from the top of the head. A hat stays upright.
 * @type {Record<string, [fill: string, path: string][]>}
 */
const HATS = {
  bow: [
    ["#f43f5e", "M0-4-30-22v36zM0-4 30-22v36z"],
    ["#be123c", "M-8-4a8 8 0 1 0 16 0a8 8 0 1 0-16 0"],
  ],
  cap: [
    ["#b91c1c", "M-27 8h72c0-11-12-13-22-13z"],
    ["#ef4444", "M-28 8c-3-44 57-44 54 0z"],
    ["#ffffff", "M-6-8a6 6 0 1 0 12 0a6 6 0 1 0-12 0"],
  ],
  "top-hat": [
    ["#374151", "M-33 8v-9h12l-3-41h48l-3 41h12v9z"],
    ["#ef4444", "M-22-12h44l-1 11h-42z"],
  ],
  wizard: [
    ["#6366f1", "M-37 9-21-2-4-48 22-54 10-40 21-2 37 9z"],
    [GOLD, "M1-27l4 8 9 1-7 6 2 8-8-4-8 4 2-8-7-6 9-1z"],
  ],
  sprout: [
    ["#15803d", "M-3 8v-28h6v28z"],
    ["#4ade80", "M0-16c-20 4-32-6-33-22 18-3 31 4 33 22c2-22 14-30 33-28 0 18-12 30-33 28z"],
  ],
  flower: [
    ["#ffffff", "M-7-19a12 12 0 1 1 14 0a12 12 0 1 1 5 14a12 12 0 1 1-12 9a12 12 0 1 1-12-9a12 12 0 1 1 5-14z"],
    [GOLD, "M-8-9a8 8 0 1 0 16 0a8 8 0 1 0-16 0"],
  ],
  horns: [["#fef3c7", "M-30 14c-16-10-18-30-8-46 2 16 12 24 24 32zM30 14c16-10 18-30 8-46-2 16-12 24-24 32z"]],
  "party-hat": [
    ["#ec4899", "M-23 6 0-44 23 6Q0 14-23 6z"],
    [GOLD, "M-16-9 9-24l5 11-35 15zM-7-47a7 7 0 1 0 14 0a7 7 0 1 0-14 0"],
  ],
  halo: [[GOLD, "M-33-14a33 14 0 1 0 66 0a33 14 0 1 0-66 0M-22-14a22 6 0 1 1 44 0a22 6 0 1 1-44 0"]],
  flame: [
    ["#f97316", "M0 10c-26 0-28-24-16-38 1 7 4 9 6 10-2-14 4-26 14-32 0 16 20 22 20 40C24 2 14 10 0 10z"],
    [GOLD, "M1 7c-14 0-12-16 0-27C13-9 15 7 1 7z"],
  ],
  scholar: [
    ["#374151", "M-20-12h40V4Q0 14-20 4z"],
    ["#4b5563", "M-40-18 0-34l40 16L0-3z"],
    [GOLD, "M29-16h6l3 24H27z"],
  ],
};

// These turn with the eyes, and are measured from the middle of the head.
const GLASSES = "M-12-23a22 22 0 1 0 44 0a22 22 0 1 0-44 0h-16M-12 23a22 22 0 1 0 44 0a22 22 0 1 0-44 0h-16";

/** @type {Map<string, Path2D>} */
const shapes = new Map();

/** @param {string} path */
function shapeOf(path) {
  const shape = shapes.get(path) ?? new Path2D(path);
  shapes.set(path, shape);
  return shape;
}

/**
 * Lengths are in cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} id
 * @param {Cell} head
 * @param {number} angle of its eyes
 * @param {number} size
 */
export function drawWear(pen, id, head, angle, size) {
  pen.save();
  pen.translate(...head);
  pen.scale(size / 100, size / 100);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 7, lineJoin: "round" });
  if (id === "glasses") {
    pen.rotate(angle);
    pen.stroke(shapeOf(GLASSES));
  }
  pen.translate(0, -42);
  const parts = Object.hasOwn(HATS, id) ? HATS[id] : [];
  for (const [, path] of parts) pen.stroke(shapeOf(path));
  for (const [fill, path] of parts) {
    pen.fillStyle = fill;
    pen.fill(shapeOf(path));
  }
  pen.restore();
}
