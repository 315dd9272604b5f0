/** @import { Cell } from "../../shared/model/protocol.js" */

// The camera trails the head by this long, which rounds off the corners that a snake turns.
const TRAIL_MS = 140;
// From further away than this, as after a death, it cuts.
const CUT_CELLS = 6;

/** The point of the board that is in the middle of the screen. */
export class Camera {
  /** @type {Cell | undefined} */
  at;
  #time = 0;

  /**
   * @param {Cell} target
   * @param {number} now
   */
  follow(target, now) {
    const [x, y] = this.at ?? target;
    const [dx, dy] = [x - target[0], y - target[1]];
    const left = Math.hypot(dx, dy) > CUT_CELLS ? 0 : Math.exp((this.#time - now) / TRAIL_MS);
    this.at = [target[0] + dx * left, target[1] + dy * left];
    this.#time = now;
  }
}
