import { sameCell, stepBetween } from "../model/direction.js";

/** @import { Snake } from "../model/board.js" */
/** @import { Cell } from "../model/protocol.js" */

/**
 * The line that a snake lies along between turns. It runs on past a wrapped edge
 * without a break, so the snake is drawn whole, once for each side that shows it.
 */
export class Spine {
  #lag;
  /** @type {Cell[]} */
  #points = [];
  /** @type {number[]} the points from which it goes on at another portal */
  #jumps = [];

  /**
   * @param {Pick<Snake, "body" | "trail">} snake
   * @param {number} lag how many turns ago to show it
   * @param {Cell[]} [portals]
   */
  constructor(snake, lag, portals = []) {
    this.#lag = lag;
    /** The distance from head to tail, counted in parts. */
    this.length = snake.body.length - 1;
    let [x, y] = snake.body[0];
    let previous = snake.body[0];
    const isRing = (/** @type {Cell} */ cell) => portals.some((ring) => sameCell(ring, cell));
    for (const cell of [...snake.body, ...snake.trail]) {
      const jumps = isRing(cell) && isRing(previous) && !sameCell(cell, previous);
      if (jumps) this.#jumps.push(this.#points.length - 1);
      const [dx, dy] = jumps ? [cell[0] - previous[0], cell[1] - previous[1]] : stepBetween(previous, cell);
      x += dx;
      y += dy;
      this.#points.push([x + 0.5, y + 0.5]);
      previous = cell;
    }
  }

  /**
   * @param {number} distance behind the head
   * @returns {Cell}
   */
  at(distance) {
    const last = this.#points.length - 1;
    const position = Math.min(exact(distance + this.#lag), last);
    const index = Math.floor(position);
    const [from, to] = [this.#points[index], this.#points[Math.min(index + 1, last)]];
    const share = this.#jumps.includes(index) ? Math.round(position - index) : position - index;
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  }

  /**
   * The ends and corners of the stretch between two distances behind the head.
   * @param {number} from
   * @param {number} to
   */
  section(from, to) {
    const between = this.#points.slice(Math.floor(exact(from + this.#lag)) + 1, Math.ceil(exact(to + this.#lag)));
    const distinct = [this.at(from), ...between, this.at(to)].filter(
      (p, i, all) => i === 0 || !sameCell(p, all[i - 1]),
    );
    return distinct.filter((_, i, points) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      return !before || !after || (before[0] !== after[0] && before[1] !== after[1]);
    });
  }

  /**
   * Is {@link section}, in the pieces that portals leave.
   * @param {number} from
   * @param {number} to
   */
  pieces(from, to) {
    const gaps = this.#jumps.map((index) => index - this.#lag).filter((gap) => gap + 1 > from && gap < to);
    return [from, ...gaps.map((gap) => gap + 1)]
      .map((start, i) => [start, gaps[i] ?? to])
      .filter(([start, end]) => start < end)
      .map(([start, end]) => this.section(start, end));
  }

  /**
   * The shifts that bring some of the snake onto a wrapped board.
   * @param {number} width
   * @param {number} height
   * @returns {Cell[]}
   */
  shifts(width, height) {
    const along = (/** @type {0 | 1} */ axis, /** @type {number} */ size) => {
      const values = this.#points.map((point) => point[axis]);
      const first = Math.floor((Math.min(...values) - 1) / size);
      const last = Math.floor((Math.max(...values) + 1) / size);
      return Array.from({ length: last - first + 1 }, (_, i) => -(first + i) * size);
    };
    return along(0, width).flatMap((x) => along(1, height).map((y) => /** @type {Cell} */ ([x, y])));
  }
}

/**
 * Rounding must not carry the end of a piece over to the other portal.
 * @param {number} position
 */
function exact(position) {
  return Math.round(position * 1e9) / 1e9;
}
