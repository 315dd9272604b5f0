/** The picture is never more than this many turns behind the server. */
export const MAX_LAG = 3;

const LEAST_CUSHION = 0.1;
const MOST_CUSHION = 0.9;
const CUSHION_PER_JITTER = 1.7;
// The share of the cushion's error that one glide makes up. More would show as a change of speed.
const GAIN = 0.12;

/**
 * How far the picture is behind the latest turn, so that snakes glide between ticks. It stays
 * just far enough behind for the network: a tick that comes late then causes no stutter.
 */
export class Motion {
  /** How much the time between ticks varies. A guess, until some have come. */
  jitterMs = 8;
  #tickMs;
  #startLag = 0;
  #startTime = Number.NEGATIVE_INFINITY;
  #speed = 1;

  /** @param {number} tickMs */
  constructor(tickMs) {
    this.#tickMs = tickMs;
  }

  /** How much of a glide should be left when the next tick comes, in turns. */
  get cushion() {
    return Math.min(LEAST_CUSHION + (CUSHION_PER_JITTER * this.jitterMs) / this.#tickMs, MOST_CUSHION);
  }

  /**
   * Notes a tick. After a burst of them, as a tab that slept gets, the picture
   * jumps to the present and does not race through the past.
   * @param {number} now
   * @param {number} [tickMs] a new pace
   */
  tick(now, tickMs = this.#tickMs) {
    const lag = this.lag(now) + 1;
    const offBeat = Math.abs(now - this.#startTime - tickMs);
    // Anything more is a pause, a turn that waited for somebody, or a burst.
    if (offBeat < 0.85 * tickMs) this.jitterMs += (offBeat - this.jitterMs) / (offBeat > this.jitterMs ? 3 : 16);
    this.#tickMs = tickMs;
    const { cushion } = this;
    this.#startLag = lag > MAX_LAG - 1 + cushion ? 1 : lag;
    this.#speed = this.#startLag === 1 ? 1 / (1 + cushion) : 1 + GAIN * (lag - 1 - cushion);
    this.#startTime = now;
  }

  /**
   * @param {number} now
   * @returns {number} turns, from 0 to MAX_LAG
   */
  lag(now) {
    return Math.max(this.#startLag - (this.#speed * Math.max(now - this.#startTime, 0)) / this.#tickMs, 0);
  }
}
