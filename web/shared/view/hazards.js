/** @import { Board } from "../model/board.js" */
/** @import { Palette } from "./theme.js" */

const FULL_HEALTH = 100;
const STRIPES = new Path2D("M0 .25 .25 0M0 .75 .75 0M.25 1 1 .25M.75 1 1 .75");
const PLUS = new Path2D("M.5 .3v.4M.3 .5h.4");

/**
 * Draws hazards by what they do: stripes hurt, a plus heals, and a solid cell kills
 * at once. The more a cell does, the deeper its colour. Lengths are in cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {Palette} colors
 */
export function drawHazards(pen, board, colors) {
  const damage = board.settings.hazardDamage;
  const heals = damage < 0;
  const color = heals ? colors.pool : colors.hazard;
  for (const [x, y, layers] of board.hazards.values()) {
    const strength = Math.min((Math.abs(damage) * layers) / FULL_HEALTH, 1);
    pen.save();
    pen.translate(x, y);
    pen.fillStyle = damage >= FULL_HEALTH ? colors.wall : color;
    pen.globalAlpha = strength === 1 && !heals ? 1 : 0.22 + 0.58 * strength;
    pen.fillRect(0, 0, 1, 1);
    if (strength < 1 || heals) {
      pen.globalAlpha = heals ? 0.9 : 0.22;
      pen.strokeStyle = color;
      pen.lineCap = heals ? "round" : "butt";
      pen.lineWidth = heals ? 0.12 : 0.07;
      pen.stroke(heals ? PLUS : STRIPES);
    }
    pen.restore();
  }
}
