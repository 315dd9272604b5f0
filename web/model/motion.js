/** The picture is never more than this many turns behind the server. */
export const MAX_LAG = 2;

// A glide lasts a little longer than a tick, so a tick that is that much late
// causes no stutter. The lag settles where the speed is one cell a tick.
const SLACK = 1.15;

/** How far the picture is behind the latest turn, so that snakes glide between ticks. */
export class Motion {
  #startLag = 0;
  #startTime = 0;
  #duration;

  /** @param {number} tickMs */
  constructor(tickMs) {
    this.#duration = tickMs * SLACK;
  }

  /**
   * Notes a tick. After a burst of them, as a tab that slept gets, the picture
   * jumps to the present and does not race through the past.
   * @param {number} now
   * @param {number} [tickMs] a new pace
   */
  tick(now, tickMs) {
    const lag = this.lag(now) + 1;
    if (tickMs) this.#duration = tickMs * SLACK;
    this.#startLag = lag > MAX_LAG ? 1 : lag;
    this.#startTime = now;
  }

  /**
   * @param {number} now
   * @returns {number} turns, from 0 to MAX_LAG
   */
  lag(now) {
    const progress = Math.min(Math.max((now - this.#startTime) / this.#duration, 0), 1);
    return this.#startLag * (1 - progress);
  }
}
