/** @import { ChatLine, CommonMessage } from "./protocol.js" */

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
  /** Whether the host allows it. */
  on = true;

  /** This person's own player, who is never muted. */
  you = 0;

  get visible() {
    return this.#entries.filter(({ author }) => !author || this.hears(author.player));
  }

  /** @param {number} player */
  hears(player) {
    return player === this.you || (!this.allMuted && !this.muted.has(player));
  }

  /** @param {number} player */
  toggleMute(player) {
    if (!this.muted.delete(player)) this.muted.add(player);
  }

  /**
   * @param {ChatLine[]} history
   * @param {number} you
   */
  reset(history, you) {
    this.you = you;
    this.#entries = [];
    this.on = true;
    for (const line of history) this.add(line.text, line);
  }

  /** @param {CommonMessage} message */
  apply(message) {
    if (message.type === "chat") this.add(message.text, message);
    if (message.type === "rules") this.on = message.chat;
    if (message.type === "erase")
      this.#entries = this.#entries.filter(({ author }) => author?.player !== message.player);
  }

  /**
   * @param {string} text
   * @param {ChatLine} [author]
   */
  add(text, author) {
    this.#entries = [...this.#entries.slice(1 - MAX_ENTRIES), { key: this.#nextKey++, text, author }];
  }
}
