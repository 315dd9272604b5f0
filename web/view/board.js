import { OFFSETS } from "../model/direction.js";
import { drawFood } from "./food.js";
import { drawHazards } from "./hazards.js";
import { drawBeacon, drawHealth, drawLabel } from "./labels.js";
import { drawSnake } from "./snake.js";
import { Spine } from "./spine.js";
import { palette, reducedMotion } from "./theme.js";

/** @import { Board, Snake } from "../model/board.js" */
/** @import { Cell, Direction } from "../model/protocol.js" */
/** @import { Skin } from "./skins.js" */
/** @import { Figure } from "./snake.js" */

/**
 * @typedef {object} Role How one snake is to be shown.
 * @property {Skin} skin
 * @property {Direction} gaze
 * @property {string} [label]
 * @property {boolean} [mine] set it apart from the others
 * @property {boolean} [beacon]
 * @property {boolean} [lingers] keep it on the board though it is out
 */

// A snake that crashes stops this far short of the cell it hit, just touching.
const CRASH_GAP = 0.8;
const VANISH_DELAY_MS = 350;
const VANISH_MS = 300;
const EYE_TURN_MS = 30;
// With cells of fewer CSS pixels than this, other snakes' names would bury the board.
const NAMES_FROM_CELL = 14;

/** Draws a board on a canvas, as large as its parent allows. */
export class BoardView {
  #canvas;
  #pen;
  #font;
  #space = { width: 0, height: 0 };
  #frameWidth = 0;
  #lastDrawn = 0;
  #cell = 0;
  /** @type {WeakMap<Snake, number>} */
  #angles = new WeakMap();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#font = getComputedStyle(canvas).fontFamily;
    new ResizeObserver(([{ contentRect }]) => {
      this.#space = contentRect;
      this.#frameWidth = canvas.clientLeft;
    }).observe(/** @type {Element} */ (canvas.parentElement));
  }

  /**
   * @param {Board} board
   * @param {(snake: Snake) => Role} roleOf
   * @param {number} now
   */
  draw(board, roleOf, now) {
    const cell = this.#fit(board);
    this.#cell = cell;
    if (cell < 1) return;
    const pen = this.#pen;
    const colors = palette();
    const cast = board.snakes
      .filter((snake) => snake.body.length > 0)
      .map((snake) => {
        const role = roleOf(snake);
        return { snake, role, figure: this.#pose(board, snake, role, now) };
      })
      .filter(({ figure }) => figure.girth > 0)
      // A head that crashed shows on top of what it hit.
      .sort((a, b) => Number(a.figure.dazed) - Number(b.figure.dazed));
    this.#lastDrawn = now;

    pen.setTransform(cell, 0, 0, cell, 0, 0);
    this.#drawTiles(board, colors.tiles);
    drawHazards(pen, board, colors);
    for (const { role, figure } of cast) if (role.beacon) drawBeacon(pen, figure, colors, now);
    drawFood(pen, board, colors, now);
    for (const { figure } of cast) {
      for (const [x, y] of board.settings.wrap ? figure.spine.shifts(board.width, board.height) : [[0, 0]]) {
        pen.setTransform(cell, 0, 0, cell, x * cell, y * cell);
        drawSnake(pen, figure, colors);
      }
    }

    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const size = cell / devicePixelRatio;
    const space = { cell: size, width: board.width * size, font: this.#font };
    const { showsHealth } = board;
    for (const { snake, role, figure } of cast) {
      if (snake.out || (size < NAMES_FROM_CELL && !role.mine && board.snakes.length > 1)) continue;
      const [x, y] = figure.spine.at(0);
      /** @type {Cell} */
      const head = [((x + board.width) % board.width) * size, ((y + board.height) % board.height) * size];
      if (showsHealth) drawHealth(pen, { health: snake.health, head }, size, colors);
      if (role.label) drawLabel(pen, { name: role.label, mine: Boolean(role.mine), head }, space, colors);
    }
  }

  /**
   * Draws over the board that was drawn last, with lengths in cells.
   * @param {(pen: CanvasRenderingContext2D) => void} draw
   */
  overlay(draw) {
    this.#pen.setTransform(this.#cell, 0, 0, this.#cell, 0, 0);
    draw(this.#pen);
  }

  /**
   * Sizes the canvas so that a cell is a whole number of device pixels, which keeps it sharp.
   * @param {Board} board
   * @returns {number} that number
   */
  #fit({ width, height, settings }) {
    const frame = 2 * this.#frameWidth;
    const room = Math.min((this.#space.width - frame) / width, (this.#space.height - frame) / height);
    const cell = Math.max(Math.floor(room * devicePixelRatio), 0);
    const canvas = this.#canvas;
    if (canvas.width !== cell * width || canvas.height !== cell * height) {
      canvas.width = cell * width;
      canvas.height = cell * height;
    }
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
    canvas.classList.toggle("wraps", settings.wrap);
    return cell;
  }

  /**
   * @param {Board} board
   * @param {string[]} tiles
   */
  #drawTiles({ width, height }, tiles) {
    const pen = this.#pen;
    pen.fillStyle = tiles[0];
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = tiles[1];
    for (let y = 0; y < height; y++) {
      for (let x = y % 2; x < width; x += 2) pen.fillRect(x, y, 1, 1);
    }
  }

  /**
   * @param {Board} board
   * @param {Snake} snake
   * @param {Role} role
   * @param {number} now
   * @returns {Figure}
   */
  #pose(board, snake, role, now) {
    const crashed = Boolean(snake.out?.cause.endsWith("collision"));
    const lag = Math.max(board.motion.lag(now) - (board.turn - snake.turn), crashed ? CRASH_GAP : 0);
    const vanished = snake.out && !role.lingers ? (now - snake.outSince - VANISH_DELAY_MS) / VANISH_MS : 0;
    const flick = Math.sin(now / 110) * Number((now / 691 + snake.player * 2) % 5 < 1);
    return {
      spine: new Spine(snake, lag),
      skin: role.skin,
      angle: this.#turnEyes(snake, role.gaze, now),
      girth: 1 - Math.min(Math.max(vanished, 0), 1),
      halo: Boolean(role.mine),
      dazed: snake.out !== undefined && snake.out.cause !== "forfeit",
      tongue: snake.out || reducedMotion() ? 0 : Math.max(flick, 0),
    };
  }

  /**
   * @param {Snake} snake
   * @param {Direction} gaze
   * @param {number} now
   */
  #turnEyes(snake, gaze, now) {
    const [dx, dy] = OFFSETS[gaze];
    const target = Math.atan2(dy, dx);
    const was = this.#angles.get(snake) ?? target;
    const remaining = Math.atan2(Math.sin(was - target), Math.cos(was - target));
    const angle = target + remaining * Math.exp((this.#lastDrawn - now) / EYE_TURN_MS);
    this.#angles.set(snake, angle);
    return angle;
  }
}
