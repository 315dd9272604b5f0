import { readMove, sameCell, step } from "./direction.js";
import { MAX_LAG, Motion } from "./motion.js";

/** @import { BoardData, Cell, Death, Hazard, SnakeData, Tick } from "./protocol.js" */

/**
 * @typedef {object} History What the picture needs to show a snake between turns.
 * @property {Cell[]} trail where its tail was on the last few turns, latest first
 * @property {number} turn the last turn on which it moved
 * @property {number} outSince
 */

/** @typedef {SnakeData & History} Snake */
/** @typedef {{cell: Cell, since: number}} Food */
/** @typedef {Food & {player: number, turn: number}} Meal */

const MEAL_MEMORY_MS = 2000;

/** The board as the server describes it. It applies no rule: it is told what happened. */
export class Board {
  /** @type {Meal[]} */
  meals = [];
  /** @type {Map<number, Hazard>} by cell */
  hazards = new Map();
  #hunger;
  #doublesTail;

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
    this.#hunger = data.hunger ?? 0;
    this.#doublesTail = data.doublesTail;
    this.#setHazards(data.hazards);
  }

  /** Whether health can fall here, and so is worth showing. */
  get showsHealth() {
    return this.#hunger > 0 || this.hazards.size > 0 || this.snakes.some((snake) => snake.health < 100);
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
      this.#move(snake, tick.moves[seat], now);
    }
    // Only now, because two heads may have met on one food.
    this.food = this.food.filter((food) => !this.meals.some((meal) => meal.cell === food.cell));
    for (const [seat, health] of tick.health ?? []) this.snakes[seat].health = health;
    this.#setHazards(tick.hazards);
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
   * @param {string} letter its direction, as a capital if it grew
   * @param {number} now
   */
  #move(snake, letter, now) {
    const move = readMove(letter);
    if (!move) return;
    const head = step(snake.body[0], move.direction, this.settings.wrap ? this : undefined);

    snake.trail = [...snake.body.slice(-1), ...snake.trail].slice(0, MAX_LAG);
    snake.turn = this.turn;
    snake.health -= this.#hunger;
    snake.facing = undefined;
    snake.body.unshift(head);
    if (!move.grew || this.#doublesTail) snake.body.pop();
    if (move.grew && this.#doublesTail) snake.body.push(...snake.body.slice(-1));

    const eaten = this.food.find((food) => sameCell(food.cell, head));
    if (!eaten) return;
    snake.score++;
    this.meals.push({ cell: eaten.cell, since: now, player: snake.player, turn: this.turn });
  }

  /** @param {Hazard[]} [changes] */
  #setHazards(changes = []) {
    for (const hazard of changes) {
      const [x, y, layers] = hazard;
      if (layers > 0) this.hazards.set(y * this.width + x, hazard);
      else this.hazards.delete(y * this.width + x);
    }
  }

  /**
   * Makes this board glide in from the one of the turn before, as after a tick.
   * @param {Board} before
   * @param {number} now
   */
  follow(before, now) {
    this.motion = before.motion;
    this.motion.tick(now, this.settings.tickMs);
    for (const [seat, snake] of this.snakes.entries()) {
      const was = before.snakes[seat];
      const moved = !was.out && snake.body.length > 1 && sameCell(snake.body[1], was.body[0]);
      snake.turn = moved ? this.turn : Number.NEGATIVE_INFINITY;
      snake.trail = moved ? [...was.body.slice(-1), ...was.trail].slice(0, MAX_LAG) : [];
      const eaten = moved && before.food.find((food) => sameCell(food.cell, snake.body[0]));
      if (eaten) this.meals.push({ cell: eaten.cell, since: now, player: snake.player, turn: this.turn });
    }
  }
}
