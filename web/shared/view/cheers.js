import { CHEER_MS } from "../model/cheers.js";
import { SKINS } from "./skins.js";
import { addDisc } from "./snake.js";
import { reducedMotion } from "./theme.js";

/** @import { Cheer } from "../model/cheers.js" */
/** @import { Cell } from "../model/protocol.js" */
/** @import { Palette } from "./theme.js" */

export const CROWN = new Path2D("M-7 5-8-5l5 4 3-6 3 6 5-4-1 10z");
export const GOLD = "#f5b014";
const BURST_MS = 600;
const SPARKS = 18;

/**
 * Lengths are in cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} head
 */
export function drawCrown(pen, [x, y]) {
  pen.save();
  pen.translate(x, y - 0.75);
  pen.scale(0.055, 0.055);
  pen.lineJoin = "round";
  pen.lineWidth = 2.5;
  pen.strokeStyle = "#7a4e00";
  pen.stroke(CROWN);
  pen.fillStyle = GOLD;
  pen.fill(CROWN);
  pen.restore();
}

/**
 * Lengths are in cells. With reduced motion there are no bursts, and words stay where they are.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cheer[]} cheers
 * @param {number[]} area left, top, right and bottom, which words keep within
 * @param {Palette} colors
 * @param {number} now
 */
export function drawCheers(pen, cheers, area, colors, now) {
  for (const cheer of cheers) {
    const age = now - cheer.since;
    if (age < 0 || age > CHEER_MS) continue;
    if (cheer.text) drawWords(pen, cheer, age / CHEER_MS, area, colors);
    else if (age < BURST_MS && !reducedMotion()) drawBurst(pen, cheer, age / BURST_MS);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cheer} cheer
 * @param {number} age from 0 to 1
 */
function drawBurst(pen, { cell: [x, y], color = 0 }, age) {
  for (const [ring, fill] of [SKINS[color].body, GOLD].entries()) {
    pen.beginPath();
    for (let i = ring; i < SPARKS; i += 2) {
      const [angle, distance] = [(2 * Math.PI * i) / SPARKS, (2.8 - ring) * age * (2 - age)];
      addDisc(pen, [x + 0.5 + Math.cos(angle) * distance, y + 0.5 + Math.sin(angle) * distance], 0.3 * (1 - age));
    }
    pen.fillStyle = fill;
    pen.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cheer} cheer
 * @param {number} age from 0 to 1
 * @param {number[]} area
 * @param {Palette} colors
 */
function drawWords(pen, { cell: [x, y], text = "", big }, age, [left, top, right, bottom], colors) {
  // Browsers round a font's size, so it is set large and scaled down.
  const [pixels, size] = [40, Math.max(Math.min(right - left, bottom - top), 16) / (big ? 18 : 25)];
  pen.save();
  pen.font = `850 ${pixels}px ${getComputedStyle(pen.canvas).fontFamily}`;
  const half = Math.min((pen.measureText(text).width * size) / pixels / 2 + 0.2, (right - left) / 2);
  const rise = (big ? 2 : 0.6) + (reducedMotion() ? 0 : 1.2 * age);
  const row = y - rise - size < top ? y + 1 + rise : y - rise;
  pen.translate(Math.min(Math.max(x + 0.5, left + half), right - half), row);
  pen.scale(size / pixels, size / pixels);
  pen.globalAlpha = Math.min(3 * (1 - age), 1);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 9;
  pen.strokeStyle = big ? "#3b2a03" : colors.tiles[0];
  pen.strokeText(text, 0, 0, (2 * half * pixels) / size);
  pen.fillStyle = big ? "#fcd34d" : colors.text;
  pen.fillText(text, 0, 0, (2 * half * pixels) / size);
  pen.restore();
}
