import { headingOf, OFFSETS, sameCell } from "./direction.js";

/** @import { Snake } from "./board.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Cell } from "./protocol.js" */
/** @import { Steering } from "./steering.js" */

/**
 * @typedef {object} Ground What a guess needs of a board.
 * @property {number} turn
 * @property {Motion} motion
 * @property {number} width
 * @property {number} height
 * @property {{tickMs: number, wrap?: boolean}} settings
 * @property {Snake[]} snakes
 * @property {{portals?: Cell[]}} [props]
 */

/** @typedef {{lead: number, cells: Cell[], blocked: boolean}} Guess The cells to come. If it is blocked, the last is taken. */

// A nearer server hears of a key in time anyway.
const FAR_PING_MS = 40;
const MAX_LEAD = 4;
// The lead changes this gently, so that it does not show as a change of speed.
const EASE_MS = 400;
const STOP_MS = 120;

/**
 * Shows our own snakes as far ahead of the others as a key takes to reach the server. A key is then
 * sent for the turn that is seen next, and the snake turns where it would with no delay at all.
 */
export class Prediction {
  pingMs = 0;
  /** In turns. */
  lead = 0;
  #time = 0;

  /** @param {Ground} board */
  #needed({ motion, settings }) {
    if (this.pingMs < FAR_PING_MS) return 0;
    return Math.min((this.pingMs + motion.jitterMs) / settings.tickMs + motion.cushion, MAX_LEAD);
  }

  /**
   * @param {Ground} board
   * @param {boolean} ticking whether ticks come by the clock
   * @param {number} now
   */
  advance(board, ticking, now) {
    const [wanted, easeMs] = ticking ? [this.#needed(board), EASE_MS] : [0, STOP_MS];
    this.lead = wanted + (this.lead - wanted) * Math.exp((this.#time - now) / easeMs);
    if (wanted === 0 && this.lead < 0.01) this.lead = 0;
    this.#time = now;
  }

  /**
   * @param {Ground} board
   * @param {number} now
   * @returns {number | undefined} the turn that a key is meant for, unless that is simply the next
   */
  turnFor(board, now) {
    const lead = Math.max(this.lead, this.#needed(board));
    return lead > 0 ? Math.ceil(board.turn - board.motion.lag(now) + lead) + 1 : undefined;
  }

  /**
   * Stops at a wall, a body or a portal, and leaves the verdict to the server.
   * @param {Ground} board
   * @param {Snake} snake
   * @param {Steering} steering
   * @returns {Guess}
   */
  guess({ turn, width, height, settings, snakes, props }, snake, steering) {
    /** @type {Guess} */
    const guess = { lead: this.lead, cells: [], blocked: false };
    let [x, y] = snake.body[0];
    const route = steering.route(headingOf(snake.body, snake.facing), turn, snake.out ? 0 : Math.ceil(this.lead));
    for (const way of route.flatMap((way) => (snake.pace === 2 ? [way, way] : [way]))) {
      [x, y] = [x + OFFSETS[way][0], y + OFFSETS[way][1]];
      if (settings.wrap) [x, y] = [(x + width) % width, (y + height) % height];
      const steps = guess.cells.push([x, y]);
      const lies = (/** @type {Snake} */ { out, body }) =>
        !out && body.some((part, index) => index < body.length - steps && sameCell(part, [x, y]));
      const enters = props?.portals?.some((ring) => sameCell(ring, [x, y]));
      guess.blocked = enters || x < 0 || y < 0 || x >= width || y >= height || snakes.some(lies);
      if (guess.blocked) break;
    }
    return guess;
  }
}
