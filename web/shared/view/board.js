import { drawCrown } from "./cheers.js";
import { drawFood } from "./food.js";
import { drawHazards } from "./hazards.js";
import { drawBeacon, drawHealth, drawLabel } from "./labels.js";
import { pose } from "./pose.js";
import { drawDarkness, drawPoison, drawPortals } from "./props.js";
import { drawSnake } from "./snake.js";
import { palette } from "./theme.js";

/** @import { Board, Snake } from "../model/board.js" */
/** @import { Cell } from "../model/protocol.js" */
/** @import { Role } from "./pose.js" */

// With cells of fewer CSS pixels than this, other snakes' names would bury the board.
const NAMES_FROM_CELL = 14;

/** Draws a board on a canvas, as large as its parent allows. */
export class BoardView {
  /** @type {number | undefined} for a screen that is read from far away */
  leastLabelPixels;
  /** How much the darkness of that twist hides, from 0 to 1. */
  darkness = 0.5;
  #canvas;
  #pen;
  #font;
  #space = { width: 0, height: 0 };
  #frameWidth = 0;
  #cell = 0;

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
   * @param {(pen: CanvasRenderingContext2D) => void} [beneath] draws what lies under the snakes
   */
  draw(board, roleOf, now, beneath) {
    const cell = this.#fit(board);
    this.#cell = cell;
    if (cell < 1) return;
    const pen = this.#pen;
    const colors = palette();
    const cast = board.snakes
      .filter((snake) => snake.body.length > 0)
      .map((snake) => {
        const role = roleOf(snake);
        return { snake, role, figure: pose(board, snake, role, now) };
      })
      .filter(({ figure }) => figure.girth > 0)
      // A head that crashed shows on top of what it hit.
      .sort((a, b) => Number(a.figure.dazed) - Number(b.figure.dazed));

    pen.setTransform(cell, 0, 0, cell, 0, 0);
    this.#drawTiles(board, colors.tiles);
    drawHazards(pen, board, colors);
    for (const { role, figure } of cast) if (role.beacon) drawBeacon(pen, figure, colors, now);
    beneath?.(pen);
    drawPoison(pen, board.props.poison ?? []);
    drawFood(pen, board, colors, now);
    for (const { role, figure } of cast) {
      for (const [x, y] of board.settings.wrap ? figure.spine.shifts(board.width, board.height) : [[0, 0]]) {
        pen.setTransform(cell, 0, 0, cell, x * cell, y * cell);
        drawSnake(pen, figure, colors);
        if (role.crowned && !figure.dazed) drawCrown(pen, figure.spine.at(0));
      }
    }
    pen.setTransform(cell, 0, 0, cell, 0, 0);
    drawPortals(pen, board.props.portals ?? [], now);
    if (board.props.sight && cast[0]) drawDarkness(pen, board, cast[0].figure.spine.at(0), this.darkness);

    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const size = cell / devicePixelRatio;
    const space = { cell: size, width: board.width * size, font: this.#font, least: this.leastLabelPixels };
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
}
