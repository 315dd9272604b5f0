import { OFFSETS, sameCell } from "./direction.js";
import { MAX_LAG, Motion } from "./motion.js";

/** @import { BoardData, Cell, Death, Direction, SnakeData, Tick } from "./protocol.js" */

/**
 * @typedef {object} History What the picture needs to show a snake between turns.
 * @property {Cell[]} trail where its tail was on the last few turns, latest first
 * @property {number} turn the last turn on which it moved
 * @property {number} outSince
 */

/** @typedef {SnakeData & History} Snake */
/** @typedef {{cell: Cell, since: number}} Food */
/** @typedef {Food & {player: number}} Meal */

const MEAL_MEMORY_MS = 2000;

/** The board as the server describes it. It applies no rule: it is told what happened. */
export class Board {
  /** @type {Meal[]} */
  meals = [];

  /** @param {BoardData} data */
  constructor(data) {
    const longAgo = Number.NEGATIVE_INFINITY;
    this.width = data.width;
    this.height = data.height;
    this.settings = data.settings;
    this.turn = data.turn;
    this.motion = new Motion(data.settings.tickMs);
    /** @type {Snake[]} */
    this.snakes = data.snakes.map((snake) => ({ ...snake, trail: [], turn: data.turn, outSince: longAgo }));
    /** @type {Food[]} */
    this.food = data.food.map((cell) => ({ cell, since: longAgo }));
  }

  get elapsedMs() {
    return this.turn * this.settings.tickMs;
  }

  /** @param {number} player */
  snakeOf(player) {
    return this.snakes.find((snake) => snake.player === player);
  }

  /**
   * @param {Tick} tick
   * @param {number} now
   */
  applyTick(tick, now) {
    this.turn = tick.turn;
    this.motion.tick(now);
    this.meals = this.meals.filter((meal) => now - meal.since < MEAL_MEMORY_MS);
    for (const [seat, snake] of this.snakes.entries()) {
      if (tick.moves[seat] !== "-") this.#move(snake, tick.moves[seat], now);
    }
    for (const cell of tick.food ?? []) this.food.push({ cell, since: now });
    for (const death of tick.out ?? []) this.applyDeath(death, now);
  }

  /**
   * @param {Death} death
   * @param {number} now
   */
  applyDeath({ player, cause, by }, now) {
    const snake = this.snakeOf(player);
    if (!snake) return;
    snake.out = { player, cause, by };
    snake.outSince = now;
  }

  /**
   * @param {Snake} snake
   * @param {string} letter its direction, as a capital if it ate
   * @param {number} now
   */
  #move(snake, letter, now) {
    const direction = /** @type {Direction} */ (letter.toLowerCase());
    const [dx, dy] = OFFSETS[direction];
    const [x, y] = snake.body[0];
    /** @type {Cell} */
    const head = this.settings.wrap
      ? [(x + dx + this.width) % this.width, (y + dy + this.height) % this.height]
      : [x + dx, y + dy];

    snake.trail = [...snake.body.slice(-1), ...snake.trail].slice(0, MAX_LAG);
    snake.turn = this.turn;
    snake.body.unshift(head);
    if (letter === direction) {
      snake.body.pop();
      return;
    }
    snake.score++;
    this.food = this.food.filter((food) => !sameCell(food.cell, head));
    this.meals.push({ cell: head, since: now, player: snake.player });
  }
}
