/** @import { ChatLine } from "./protocol.js" */

/** @typedef {{key: number, text: string, author?: ChatLine}} Entry A notice has no author. */

const MAX_ENTRIES = 200;

/** What was said in a room, and whom this person would rather not hear. */
export class Chat {
  /** @type {Entry[]} */
  #entries = [];
  #nextKey = 0;
  /** @type {Set<number>} */
  muted = new Set();
  allMuted = false;
  unread = 0;

  get visible() {
    return this.#entries.filter(({ author }) => !author || this.hears(author.player));
  }

  /** @param {number} player */
  hears(player) {
    return !this.allMuted && !this.muted.has(player);
  }

  /** @param {number} player */
  toggleMute(player) {
    if (!this.muted.delete(player)) this.muted.add(player);
  }

  /** @param {ChatLine[]} history */
  reset(history) {
    this.#entries = [];
    for (const line of history) this.add(line.text, line);
  }

  /**
   * @param {string} text
   * @param {ChatLine} [author]
   */
  add(text, author) {
    this.#entries = [...this.#entries.slice(1 - MAX_ENTRIES), { key: this.#nextKey++, text, author }];
  }
}
