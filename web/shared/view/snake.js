// Draws one snake. Lengths are in cells.

import { drawWear } from "./wear.js";

/** @import { Cell } from "../model/protocol.js" */
/** @import { Skin } from "./skins.js" */
/** @import { Spine } from "./spine.js" */
/** @import { Palette } from "./theme.js" */

/**
 * @typedef {object} Figure A snake as it looks in one frame.
 * @property {Spine} spine
 * @property {Skin} skin
 * @property {number} angle where its eyes look, in radians from east
 * @property {number} [signal] the angle of a turn that the server has yet to confirm
 * @property {number} girth 1, or less as it vanishes
 * @property {string} [wear]
 * @property {boolean} halo
 * @property {boolean} dazed
 * @property {number} tongue how far it is out, from 0 to 1
 */

const BODY_WIDTH = 0.72;
const TAIL_WIDTH = 0.4;
const HEAD_RADIUS = 0.44;
const EDGE = 0.055;
const HALO = 0.06;
const MAX_TAPER = 5;
const TAPER_STEP = 0.5;
const PUPIL = "#14202b";
const SIGNAL = new Path2D("M.75-.26 1.01 0 .75 .26");

/** @type {Map<Skin, Path2D>} */
const marks = new Map();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {Palette} colors
 * @param {(point: Cell) => boolean} [inSight]
 */
export function drawSnake(pen, figure, colors, inSight = () => true) {
  const { skin, halo } = figure;
  const outline = halo ? EDGE + HALO : EDGE;
  pen.lineCap = "round";
  pen.lineJoin = "round";

  pen.save();
  pen.translate(0, 0.09);
  fillSilhouette(pen, figure, outline, colors.shadow);
  pen.restore();
  if (halo) fillSilhouette(pen, figure, outline, colors.text);
  fillSilhouette(pen, figure, EDGE, skin.edge);
  fillSilhouette(pen, figure, 0, skin.body);
  drawMarks(pen, figure, inSight);
  drawFace(pen, figure);
  if (figure.wear) drawWear(pen, figure.wear, figure.spine.at(0), figure.angle, figure.girth);
  drawSignal(pen, figure, colors);
}

/**
 * Shows a key at once, however far away the server is.
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {Palette} colors
 */
function drawSignal(pen, { spine, signal }, colors) {
  if (signal === undefined) return;
  pen.save();
  pen.translate(...spine.at(0));
  pen.rotate(signal);
  pen.strokeStyle = colors.text;
  pen.lineWidth = 0.14;
  pen.stroke(SIGNAL);
  pen.restore();
}

/**
 * @param {Spine} spine
 * @param {number} distance behind the head
 */
function widthAt(spine, distance) {
  const share = Math.min((spine.length - distance) / taperOf(spine), 1);
  return TAIL_WIDTH + (BODY_WIDTH - TAIL_WIDTH) * share * (2 - share);
}

/** @param {Spine} spine */
function taperOf(spine) {
  return Math.min(MAX_TAPER, spine.length);
}

/**
 * Fills the snake as one path of discs and the bands that join them, so that a
 * see-through colour does not darken where they overlap.
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {number} margin
 * @param {string} color
 */
function fillSilhouette(pen, { spine, girth }, margin, color) {
  const radiusAt = (/** @type {number} */ distance) => (widthAt(spine, distance) / 2 + margin) * girth;
  const taperStart = spine.length - taperOf(spine);
  pen.beginPath();
  addDisc(pen, spine.at(0), (HEAD_RADIUS + margin) * girth);
  for (const piece of spine.pieces(0, taperStart)) addTube(pen, piece, radiusAt(0), radiusAt(0));
  for (let from = taperStart; from < spine.length - 0.01; from += TAPER_STEP) {
    const to = Math.min(from + TAPER_STEP, spine.length);
    for (const piece of spine.pieces(from, to)) addTube(pen, piece, radiusAt(from), radiusAt(to));
  }
  pen.fillStyle = color;
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell[]} points
 * @param {number} startRadius
 * @param {number} endRadius
 */
function addTube(pen, points, startRadius, endRadius) {
  for (let i = 1; i < points.length; i++) {
    const [[x0, y0], [x1, y1]] = [points[i - 1], points[i]];
    const [nx, ny] = [Math.sign(y1 - y0), Math.sign(x0 - x1)];
    const r0 = i === 1 ? startRadius : endRadius;
    // Clockwise, like the discs: overlaps then add up and leave no hole.
    pen.moveTo(x0 + nx * r0, y0 + ny * r0);
    pen.lineTo(x1 + nx * endRadius, y1 + ny * endRadius);
    pen.lineTo(x1 - nx * endRadius, y1 - ny * endRadius);
    pen.lineTo(x0 - nx * r0, y0 - ny * r0);
    addDisc(pen, points[i], endRadius);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} centre
 * @param {number} radius
 */
export function addDisc(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {(point: Cell) => boolean} inSight
 */
function drawMarks(pen, { spine, skin, girth }, inSight) {
  const mark = marks.get(skin) ?? new Path2D(skin.mark);
  marks.set(skin, mark);
  pen.fillStyle = `${skin.ink}d0`;
  for (let distance = 1; distance < spine.length; distance++) {
    const point = spine.at(distance);
    if (!inSight(point)) continue;
    const scale = (widthAt(spine, distance) * girth) / 32;
    pen.save();
    pen.translate(...point);
    pen.scale(scale, scale);
    pen.fill(mark);
    pen.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 */
function drawFace(pen, { spine, skin, angle, girth, dazed, tongue }) {
  pen.save();
  pen.translate(...spine.at(0));
  pen.rotate(angle);
  pen.scale(girth, girth);
  if (tongue > 0) drawTongue(pen, tongue);
  for (const y of [-0.22, 0.22]) {
    pen.beginPath();
    addDisc(pen, [0.1, y], 0.19);
    pen.fillStyle = "#ffffff";
    pen.fill();
    pen.strokeStyle = skin.edge;
    pen.lineWidth = 0.035;
    pen.stroke();

    pen.beginPath();
    if (dazed) {
      for (const slope of [-0.08, 0.08]) {
        pen.moveTo(0.02, y - slope);
        pen.lineTo(0.18, y + slope);
      }
      pen.strokeStyle = PUPIL;
      pen.lineWidth = 0.06;
      pen.stroke();
    } else {
      addDisc(pen, [0.17, y * 0.95], 0.1);
      pen.fillStyle = PUPIL;
      pen.fill();
    }
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} reach
 */
function drawTongue(pen, reach) {
  const fork = HEAD_RADIUS + 0.2 * reach;
  pen.beginPath();
  for (const side of [-1, 1]) {
    pen.moveTo(HEAD_RADIUS, 0);
    pen.lineTo(fork, 0);
    pen.lineTo(fork + 0.1 * reach, side * 0.07 * reach);
  }
  pen.strokeStyle = "#f43f5e";
  pen.lineWidth = 0.06;
  pen.stroke();
}
