/** @import { Board } from "../../shared/model/board.js" */
/** @import { Settings } from "../../shared/model/protocol.js" */
/** @import { GameRecord } from "../../watch/model/record.js" */

/** A recorded solo game that plays beside one's own, turn for turn. Nothing can touch it. */
export class Ghost {
  #record;
  #firstLength;

  /**
   * @param {string} id
   * @param {GameRecord} record a whole one
   */
  constructor(id, record) {
    if (record.header.players.length !== 1 || record.firstTurn !== 0) throw new Error("it is not a solo game");
    this.id = id;
    this.#record = record;
    this.name = record.header.players[0].name;
    this.board = record.boardOf(record.frameAt(0), 0);
    this.#firstLength = this.board.snakes[0].body.length;
    this.finalScore = record.frameAt(record.lastTurn).snakes[0].body.length - this.#firstLength;
  }

  /** @returns {Partial<Settings>} those that it was played under */
  get settings() {
    const { ruleset, map, width, wrap, hazardDamage, twists, minimumFood, timeoutMs } = this.#record.header;
    const basics = { ruleset, map, size: width, tickMs: timeoutMs };
    if (ruleset !== "classic") return { ...basics, hazardDamage };
    if (map !== "standard") return { ...basics, hazardDamage, wrap };
    return { ...basics, wrap, twists, apples: minimumFood };
  }

  get score() {
    return this.board.snakes[0].body.length - this.#firstLength;
  }

  /**
   * @param {Board} own
   * @param {number} now
   */
  keepUp({ turn, settings }, now) {
    const shown = Math.min(turn, this.#record.lastTurn);
    if (shown === this.board.turn) return;
    const board = this.#record.boardOf(this.#record.frameAt(shown), settings.tickMs);
    if (shown === this.board.turn + 1) board.succeed(this.board, now);
    this.board = board;
  }
}
