import { CROWN } from "../../shared/view/cheers.js";
import { find } from "../../shared/view/dom.js";
import { SKINS } from "../../shared/view/skins.js";
import { palette } from "../../shared/view/theme.js";

/** @import { Arena } from "../model/arena.js" */
/** @import { Area } from "../model/protocol.js" */

const canvas = find("#minimap", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Shows where snakes are thick, the longest one, and the part that is on the screen.
 * @param {Arena} arena
 * @param {Area} area
 */
export function drawMinimap({ standings, side, color, you }, [left, top, right, bottom]) {
  const { text, tiles } = palette();
  const size = canvas.width;
  pen.resetTransform();
  pen.clearRect(0, 0, size, size);

  const map = standings?.map ?? "";
  const squares = Math.sqrt(map.length);
  const square = size / squares;
  // Snakes are everywhere, so only what is thicker than usual tells anything.
  const usual = [...map].reduce((sum, digit) => sum + Number(digit), 0) / map.length;
  pen.fillStyle = `${text}48`;
  pen.beginPath();
  for (const [index, digit] of [...map].entries()) {
    const radius = (square / 2) * Math.min(Math.max(Number(digit) - usual, 0) / 3.5, 1.2);
    const [x, y] = [((index % squares) + 0.5) * square, (Math.floor(index / squares) + 0.5) * square];
    pen.moveTo(x, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.fill();

  const scale = size / side;
  pen.lineJoin = "round";
  pen.lineWidth = size / 110;
  pen.strokeStyle = text;
  pen.strokeRect(left * scale, top * scale, (right - left) * scale, (bottom - top) * scale);
  pen.beginPath();
  pen.arc(((left + right) / 2) * scale, ((top + bottom) / 2) * scale, size / 24, 0, 2 * Math.PI);
  pen.fillStyle = SKINS[color].body;
  pen.fill();
  pen.stroke();

  const leader = standings?.leaders[0];
  if (!leader || leader.player === you) return;
  pen.setTransform(size / 170, 0, 0, size / 170, leader.head[0] * scale, leader.head[1] * scale);
  pen.lineWidth = 3;
  pen.strokeStyle = tiles[0];
  pen.stroke(CROWN);
  pen.fillStyle = "#e89b0c";
  pen.fill(CROWN);
}
