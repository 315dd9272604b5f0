import { drawCheers, drawCrown, GOLD } from "../../shared/view/cheers.js";
import { drawFood } from "../../shared/view/food.js";
import { drawBeacon, drawLabel } from "../../shared/view/labels.js";
import { pose } from "../../shared/view/pose.js";
import { SKINS } from "../../shared/view/skins.js";
import { drawSnake } from "../../shared/view/snake.js";
import { palette } from "../../shared/view/theme.js";
import { Camera } from "../model/camera.js";
import { within } from "../model/viewport.js";

/** @import { Cheers } from "../../shared/model/cheers.js" */
/** @import { Figure } from "../../shared/view/snake.js" */
/** @import { Arena } from "../model/arena.js" */
/** @import { Area } from "../model/protocol.js" */
/** @import { Cell } from "../../shared/model/protocol.js" */
/** @import { SeenSnake } from "../model/viewport.js" */
/** @import { Palette } from "../../shared/view/theme.js" */

const LEAST_CELL_PIXELS = 20;
// The camera is up to this many cells from the head that the server knows.
const CAMERA_SLACK = 5;
// More is not seen in motion, and would more than double a phone's work.
const MAX_PIXEL_RATIO = 2;
const BEACON_MS = 1500;
const WALL_WIDTH = 0.35;
// A snake that is safe can be seen through, as it can be passed through.
const SAFE_ALPHA = 0.55;

/** Draws what is around one's snake, on a canvas that fills its parent. Nothing off the screen is drawn. */
export class ArenaView {
  camera = new Camera();
  /** @type {Area} the cells on the screen */
  area = [0, 0, 0, 0];
  #canvas;
  #pen;
  #font;
  #space = { width: 0, height: 0 };

  #cheers;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Cheers} cheers
   */
  constructor(canvas, cheers) {
    this.#cheers = cheers;
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#font = getComputedStyle(canvas).fontFamily;
    new ResizeObserver(([{ contentRect }]) => {
      this.#space = contentRect;
    }).observe(canvas);
  }

  /**
   * @param {Arena} arena
   * @param {number} now
   */
  draw(arena, now) {
    const { viewport } = arena;
    const [pen, colors] = [this.#pen, palette()];
    const figureOf = (/** @type {SeenSnake} */ snake) => {
      const mine = snake.player === arena.you;
      const guess = mine ? arena.guess(snake) : undefined;
      const crowned = snake.player === arena.standings?.leaders[0]?.player;
      return pose(
        viewport,
        snake,
        { skin: SKINS[snake.color], wear: snake.wear, crowned, gaze: arena.gaze(snake), mine, steered: mine, guess },
        now,
      );
    };
    const all = [...viewport.snakes, ...viewport.crashed];
    const own = all.find((snake) => snake.player === arena.you);
    const ownFigure = own && figureOf(own);
    if (ownFigure) this.camera.follow(ownFigure.spine.at(0), now);
    // After a reload with no snake, the server shows where the last one crashed.
    const { view } = viewport;
    if (view) this.camera.at ??= [(view[0] + view[2]) / 2, (view[1] + view[3]) / 2];
    const { ratio, cell, shift } = this.#frame(arena);
    if (cell === 0) return;

    const [left, top, right, bottom] = this.area;
    /** @type {Area} */
    const near = [left - 1, top - 1, right + 1, bottom + 1];
    const isNear = (/** @type {Cell} */ part) => within(part, near);
    const cast = all
      .filter((snake) => snake.body.some(isNear) || snake.trail.some(isNear))
      .map((snake) => ({ snake, figure: snake === own && ownFigure ? ownFigure : figureOf(snake) }))
      .filter(({ figure }) => figure.girth > 0);

    pen.setTransform(cell, 0, 0, cell, ...shift);
    this.#drawGround(arena.side, colors);
    if (own && ownFigure && now - own.since < BEACON_MS && !own.out) drawBeacon(pen, ownFigure, colors, now);
    const [food, meals] = [
      viewport.food.filter((item) => isNear(item.cell)),
      viewport.meals.filter((item) => isNear(item.cell)),
    ];
    drawFood(pen, { food, meals, settings: viewport.settings }, colors, now);
    for (const { snake, figure } of cast) {
      if (!snake.out && (snake.pace === 2 || snake.bounty))
        drawGlow(pen, figure, snake.pace === 2 ? figure.skin.body : GOLD);
      pen.globalAlpha = snake.safeUntil > viewport.turn ? SAFE_ALPHA : 1;
      drawSnake(pen, figure, colors, isNear);
      pen.globalAlpha = 1;
      if (!snake.out && snake.player === arena.standings?.leaders[0]?.player) drawCrown(pen, figure.spine.at(0));
    }
    drawCheers(pen, this.#cheers.shown, this.area, colors, now);

    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    const space = { cell: cell / ratio, width: Number.POSITIVE_INFINITY, font: this.#font, letters: 16 };
    for (const { snake, figure } of cast) {
      const [x, y] = figure.spine.at(0);
      const mine = snake === own;
      if (snake.out || !within([x, y], this.area) || (mine && now - snake.since > 2 * BEACON_MS)) continue;
      /** @type {Cell} */
      const head = [(x * cell + shift[0]) / ratio, (y * cell + shift[1]) / ratio];
      drawLabel(
        pen,
        { name: mine ? "You" : snake.name, mine, head, bot: snake.bot, bounty: snake.bounty },
        space,
        colors,
      );
    }
  }

  /**
   * Sizes the canvas. Cells and the shift are whole device pixels, which keeps tiles sharp, and
   * cells are large enough that the screen never reaches past what the server shows.
   * @param {Arena} arena
   */
  #frame({ reach, side }) {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [Math.round(this.#space.width * ratio), Math.round(this.#space.height * ratio)];
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const least = Math.max(Math.max(width, height) / (2 * (reach - CAMERA_SLACK)), LEAST_CELL_PIXELS * ratio);
    const cell = width > 0 ? Math.ceil(least) : 0;
    const [x, y] = this.camera.at ?? [side / 2, side / 2];
    /** @type {Cell} */
    const shift = [Math.round(width / 2 - x * cell), Math.round(height / 2 - y * cell)];
    this.area = [-shift[0] / cell, -shift[1] / cell, (width - shift[0]) / cell, (height - shift[1]) / cell];
    return { ratio, cell, shift };
  }

  /**
   * @param {number} side
   * @param {Palette} colors
   */
  #drawGround(side, { tiles, wall, beyond }) {
    const pen = this.#pen;
    const [left, top, right, bottom] = this.area;
    if (left < 0 || top < 0 || right > side || bottom > side) {
      pen.fillStyle = beyond;
      pen.fillRect(left, top, right - left, bottom - top);
      pen.fillStyle = wall;
      pen.fillRect(-WALL_WIDTH, -WALL_WIDTH, side + 2 * WALL_WIDTH, side + 2 * WALL_WIDTH);
    }
    pen.fillStyle = tiles[0];
    pen.fillRect(0, 0, side, side);
    pen.fillStyle = tiles[1];
    const first = Math.max(Math.floor(left), 0);
    for (let y = Math.max(Math.floor(top), 0); y < Math.min(bottom, side); y++) {
      for (let x = first + ((first + y) % 2); x < Math.min(right, side); x += 2) pen.fillRect(x, y, 1, 1);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {string} color
 */
function drawGlow(pen, { spine }, color) {
  pen.save();
  pen.beginPath();
  for (const point of spine.section(0, spine.length)) pen.lineTo(...point);
  Object.assign(pen, { strokeStyle: color, globalAlpha: 0.4, lineWidth: 1.35, lineCap: "round", lineJoin: "round" });
  pen.stroke();
  pen.restore();
}
