import { resolve } from "./direction.js";

/** @import { Direction, Move } from "./protocol.js" */

const MAX_QUEUED = 4;

// A guess that this many ticks have not borne out was wrong.
const PATIENCE_TICKS = MAX_QUEUED + 2;

/** A guess at the turns that the server has queued for one of our snakes, to show before it answers. */
export class Steering {
  /** @type {{direction: Direction, turn: number}[]} */
  #queued = [];
  #unconfirmedTicks = 0;

  /**
   * The way the snake will be going once its queued turns are made.
   * @param {Direction} heading
   */
  gaze(heading) {
    return this.#queued.at(-1)?.direction ?? heading;
  }

  /**
   * The snake's next moves.
   * @param {Direction} heading
   * @param {number} turn the latest that was played
   * @param {number} count
   */
  route(heading, turn, count) {
    let made = 0;
    return Array.from({ length: count }, (_, step) => {
      if (this.#queued[made]?.turn <= turn + step + 1) made++;
      return this.#queued[made - 1]?.direction ?? heading;
    });
  }

  /**
   * @param {Move} move
   * @param {Direction} heading
   * @param {object} [options]
   * @param {boolean} [options.standing] whether it is a countdown, where only the last key counts
   * @param {boolean} [options.coiled] whether the snake has no neck yet, so that no way is a reversal
   * @param {number} [options.turn] the first on which it may be made
   */
  press(move, heading, { standing, coiled, turn = 0 } = {}) {
    const from = standing ? heading : this.gaze(heading);
    const direction = resolve(move, from);
    const free = coiled && (standing || this.#queued.length === 0);
    if (direction === resolve("backward", from) && !free) return;
    if (standing) this.#queued = [];
    if (direction !== from && this.#queued.length < MAX_QUEUED) this.#queued.push({ direction, turn });
  }

  /**
   * @param {Direction} heading the way that the snake has just moved
   * @param {number} turn
   */
  confirm(heading, turn) {
    const [next] = this.#queued;
    if (!next || next.direction === heading) {
      this.#queued.shift();
      this.#unconfirmedTicks = 0;
    } else if (turn >= next.turn && ++this.#unconfirmedTicks > PATIENCE_TICKS) {
      this.#queued = [];
    }
  }
}
