import { resolve } from "./direction.js";

/** @import { Direction, Move } from "./protocol.js" */

const MAX_QUEUED = 4;

// A guess that this many ticks have not borne out was wrong.
const PATIENCE_TICKS = MAX_QUEUED + 2;

/**
 * A guess at the turns that the server has queued for one of our snakes, so that
 * its eyes can turn before the server answers. Nothing else is predicted.
 */
export class Steering {
  /** @type {Direction[]} */
  #queued = [];
  #unconfirmedTicks = 0;

  /**
   * The way the snake will be going once its queued turns are made.
   * @param {Direction} heading
   */
  gaze(heading) {
    return this.#queued.at(-1) ?? heading;
  }

  /**
   * @param {Move} move
   * @param {Direction} heading
   * @param {boolean} standing whether it is a countdown, where only the last key counts
   * @param {boolean} [coiled] whether the snake has no neck yet, so that no way is a reversal
   */
  press(move, heading, standing, coiled) {
    const from = standing ? heading : this.gaze(heading);
    const direction = resolve(move, from);
    const free = coiled && (standing || this.#queued.length === 0);
    if (direction === resolve("backward", from) && !free) return;
    if (standing) this.#queued = [];
    if (direction !== from && this.#queued.length < MAX_QUEUED) this.#queued.push(direction);
  }

  /** @param {Direction} heading the way that the snake has just moved */
  confirm(heading) {
    if (this.#queued.length === 0 || this.#queued[0] === heading) {
      this.#queued.shift();
      this.#unconfirmedTicks = 0;
    } else if (++this.#unconfirmedTicks > PATIENCE_TICKS) {
      this.#queued = [];
    }
  }
}
