import { addDisc } from "./snake.js";
import { reducedMotion } from "./theme.js";

/** @import { Cell } from "../model/protocol.js" */
/** @import { Figure } from "./snake.js" */
/** @import { Palette } from "./theme.js" */

const MAX_LETTERS = 10;

/**
 * Writes a name by a head. One's own is on a solid tag. Lengths are in CSS pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {{name: string, mine: boolean, head: Cell, bot?: boolean, bounty?: number}} label
 * @param {{cell: number, width: number, font: string, letters?: number, least?: number}} space
 * @param {Palette} colors
 */
export function drawLabel(pen, { name, mine, head, bot, bounty }, space, colors) {
  const [letters, limit] = [[...name], space.letters ?? MAX_LETTERS];
  const text = letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : name;
  const size = Math.max(Math.min(space.cell * 0.4, 22), space.least ?? 10);
  pen.font = `700 ${size}px ${space.font}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const halfWidth = pen.measureText(text).width / 2 + size * 0.5;
  const halfHeight = size * 0.72;
  // Off to one corner, a name hides neither the snake's neck nor the cells ahead of it.
  const [dx, dy] = [space.cell * 0.45 + halfWidth, space.cell * 0.5 + halfHeight];
  const x = head[0] + (head[0] + dx + halfWidth < space.width ? dx : -dx);
  const y = Math.max(head[1] - dy, halfHeight);

  if (mine) {
    pen.beginPath();
    pen.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, halfHeight);
    pen.fillStyle = `${colors.text}dd`;
    pen.fill();
  } else {
    pen.strokeStyle = `${colors.tiles[0]}cc`;
    pen.lineWidth = size * 0.28;
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = mine ? colors.tiles[0] : colors.text;
  pen.fillText(text, x, y + 0.5);
  if (!bot) return;

  // A tag, which no name can pass for.
  const left = x + halfWidth - size * 0.2;
  pen.beginPath();
  pen.roundRect(left, y - size * 0.48, size * (bounty ? 4.2 : 2.1), size * 0.96, size * 0.25);
  pen.fillStyle = bounty ? "#fcd34d" : `${colors.text}99`;
  pen.fill();
  pen.font = `800 ${size * 0.7}px ${space.font}`;
  pen.fillStyle = bounty ? "#3b2a03" : colors.tiles[0];
  pen.fillText(bounty ? `BOT +${bounty}` : "BOT", left + size * (bounty ? 2.1 : 1.05), y + 0.5);
}

const LOW_HEALTH = 25;

/**
 * Draws a gauge over a head, unless health is full. Lengths are in CSS pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {{health: number, head: Cell}} gauge
 * @param {number} cell
 * @param {Palette} colors
 */
export function drawHealth(pen, { health, head }, cell, colors) {
  if (health >= 100) return;
  const [width, height] = [cell * 0.8, Math.max(cell * 0.09, 2.5)];
  const [x, y] = [head[0] - width / 2, Math.max(head[1] - cell * 0.56 - height, 1)];
  const bar = (/** @type {number} */ length, /** @type {number} */ margin, /** @type {string} */ color) => {
    pen.beginPath();
    pen.roundRect(x - margin, y - margin, length + 2 * margin, height + 2 * margin, height);
    pen.fillStyle = color;
    pen.fill();
  };
  bar(width, 1, colors.gauge);
  bar((width * health) / 100, 0, health <= LOW_HEALTH ? "#ff6b5e" : "#5ee08a");
}

/**
 * Rings a snake that is about to start, and shows the way it will go. Lengths are in cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {Palette} colors
 * @param {number} now
 */
export function drawBeacon(pen, { spine, angle, skin }, colors, now) {
  const pulse = reducedMotion() ? 0.4 : (now % 1000) / 1000;
  pen.save();
  pen.translate(...spine.at(0));
  pen.beginPath();
  addDisc(pen, [0, 0], 0.8 + 1.6 * pulse);
  pen.globalAlpha = 0.45 * (1 - pulse);
  pen.fillStyle = skin.body;
  pen.fill();

  pen.rotate(angle);
  pen.strokeStyle = colors.text;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.lineWidth = 0.11;
  for (let ahead = 1; ahead <= 3; ahead++) {
    pen.globalAlpha = 0.9 - ahead * 0.22;
    pen.beginPath();
    pen.moveTo(ahead * 0.6 + 0.3, -0.2);
    pen.lineTo(ahead * 0.6 + 0.5, 0);
    pen.lineTo(ahead * 0.6 + 0.3, 0.2);
    pen.stroke();
  }
  pen.restore();
}
