import { Chat } from "../../shared/model/chat.js";
import { headingOf } from "../../shared/model/direction.js";
import { Prediction } from "../../shared/model/prediction.js";
import { Steering } from "../../shared/model/steering.js";
import { Viewport } from "./viewport.js";

/** @import { ArenaMessage, ArenaSnapshot, ArenaTick, Standings } from "./protocol.js" */
/** @import { ConnectionState, Goodbye, Move, Steer } from "../../shared/model/protocol.js" */
/** @import { SeenSnake } from "./viewport.js" */

/** @typedef {{cause: string, by: string, length: number, at: number, ms: number}} Ending */

// A key this soon after a crash was meant to avoid it, and not to start again.
const MOURNING_MS = 700;

/** Everything that the page knows about its arena. */
export class Arena {
  /** @type {ConnectionState} */
  connection = "connecting";
  /** @type {Goodbye | undefined} */
  goodbye;
  number = 0;
  side = 0;
  /** How many cells the server shows each way from the head, at the least. */
  reach = 0;
  you = 0;
  name = "";
  color = 0;
  /** Whether we have a snake, or have asked for one. */
  playing = false;
  lives = 0;
  viewport = new Viewport(0, 1000);
  prediction = new Prediction();
  /** @type {Standings | undefined} */
  standings;
  /** @type {Ending | undefined} how the last life ended */
  ending;
  /** What the latest life has come to. */
  life = { began: 0, kills: 0, longest: 0, bestRank: 0, bestBefore: 0 };
  best = 0;
  beatBest = false;
  chat = new Chat();
  #steering = new Steering();

  get mine() {
    return this.viewport.snakes.find((snake) => snake.player === this.you);
  }

  /** @param {SeenSnake} snake */
  gaze(snake) {
    const heading = headingOf(snake.body);
    return snake.player === this.you && !snake.out ? this.#steering.gaze(heading) : heading;
  }

  /** @param {SeenSnake} snake ours */
  guess(snake) {
    return this.prediction.guess(this.viewport, snake, this.#steering);
  }

  /**
   * @param {Move} move
   * @param {number} now
   * @returns {Steer | undefined} the command, if there is a snake to steer
   */
  steer(move, now) {
    const { mine } = this;
    if (!mine) return undefined;
    const turn = this.prediction.turnFor(this.viewport, now);
    this.#steering.press(move, headingOf(mine.body), { turn });
    return { type: "steer", dir: move, turn };
  }

  /** @param {number} now */
  mayStart(now) {
    return !this.playing && (!this.ending || now - this.ending.at >= MOURNING_MS);
  }

  /**
   * @param {ArenaMessage} message
   * @param {number} now
   */
  apply(message, now) {
    switch (message.type) {
      case undefined:
        this.#applyTick(message, now);
        break;
      case "snapshot":
        this.#applySnapshot(message);
        break;
      case "scores":
        this.standings = message;
        if (message.rank > 0) this.life.bestRank = Math.min(this.life.bestRank || message.rank, message.rank);
        break;
      case "profile":
        Object.assign(this, { name: message.name, color: message.color });
        break;
      case "chat":
      case "erase":
      case "rules":
        this.chat.apply(message);
        break;
      case "bye":
        this.goodbye = message;
        break;
    }
  }

  /** @param {ArenaSnapshot} snapshot */
  #applySnapshot({ you, name, color, playing, arena, side, sight, tickMs, chat }) {
    Object.assign(this, { you, name, color, playing, side, number: arena, reach: sight });
    this.connection = "connected";
    this.viewport = new Viewport(side, tickMs);
    this.chat.reset(chat, you);
  }

  /**
   * @param {ArenaTick} tick
   * @param {number} now
   */
  #applyTick(tick, now) {
    const was = this.mine;
    this.viewport.apply(tick, now);
    const { mine } = this;
    if (mine && !was) this.#beginLife(now);
    if (mine) this.#steering.confirm(headingOf(mine.body), tick.turn);

    const length = was?.body.length ?? 0;
    this.life.longest = Math.max(this.life.longest, length);
    if (length > Math.max(this.best, 3)) Object.assign(this, { best: length, beatBest: true });
    const nameOf = (/** @type {number | undefined} */ player) =>
      [...this.viewport.snakes, ...this.viewport.crashed].findLast((snake) => snake.player === player)?.name ??
      "another snake";
    for (const { player, cause, by } of tick.out ?? []) {
      if (player === this.you) {
        this.playing = false;
        this.ending = { cause, by: nameOf(by), length, at: now, ms: now - this.life.began };
      } else if (by === this.you) {
        this.life.kills++;
      }
    }
  }

  /** @param {number} now */
  #beginLife(now) {
    this.life = { began: now, kills: 0, longest: 0, bestRank: 0, bestBefore: this.best };
    this.playing = true;
    this.lives++;
    this.prediction.lead = 0;
    this.ending = undefined;
    this.beatBest = false;
    this.#steering = new Steering();
  }
}
