const SAMPLES = 5;

/** Times pings. Pongs come in their order. */
export class Ping {
  /** @type {number[]} */
  #unanswered = [];
  /** @type {number[]} */
  #trips = [];

  /** The median of the latest round trips, so that one hiccup does not show. */
  get ms() {
    return this.#trips.toSorted((a, b) => a - b).at((this.#trips.length - 1) / 2) ?? 0;
  }

  /** @param {number} now */
  sent(now) {
    this.#unanswered.push(now);
  }

  /** @param {number} now */
  answered(now) {
    const sent = this.#unanswered.shift();
    if (sent !== undefined) this.#trips = [...this.#trips.slice(1 - SAMPLES), now - sent];
  }
}
