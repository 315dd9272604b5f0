import { readMove, sameCell, step } from "../../shared/model/direction.js";
import { MAX_LAG, Motion } from "../../shared/model/motion.js";

/** @import { Area, ArenaTick, Sighting, Who } from "./protocol.js" */
/** @import { Food, Meal, Snake } from "../../shared/model/board.js" */
/** @import { Cell, Direction } from "../../shared/model/protocol.js" */

/** @typedef {Snake & Who & {id: number, since: number, safeUntil: number}} SeenSnake */

// Crashes and meals are kept for as long as they are shown.
const MEMORY_MS = 1000;

/**
 * @param {Cell} cell
 * @param {Area} area
 */
export function within([x, y], [left, top, right, bottom]) {
  return x >= left && x < right && y >= top && y < bottom;
}

/** The part of an arena that the server shows. It applies no rule: it is told what happened. */
export class Viewport {
  turn = 0;
  /** @type {Area | undefined} */
  view;
  /** @type {SeenSnake[]} the living, by ID */
  snakes = [];
  /** @type {SeenSnake[]} */
  crashed = [];
  /** @type {Food[]} */
  food = [];
  /** @type {Meal[]} */
  meals = [];

  /**
   * @param {number} side of the whole board
   * @param {number} tickMs
   */
  constructor(side, tickMs) {
    this.width = side;
    this.height = side;
    this.settings = { tickMs };
    this.motion = new Motion(tickMs);
  }

  /**
   * @param {ArenaTick} tick
   * @param {number} now
   */
  apply({ turn, gone = [], moves, out = [], snakes = [], view, cleared = [], food = [] }, now) {
    this.turn = turn;
    this.view = view ?? this.view;
    this.motion.tick(now);
    this.meals = this.meals.filter((meal) => now - meal.since < MEMORY_MS);
    this.crashed = this.crashed.filter((snake) => now - snake.outSince < MEMORY_MS);

    const moved = this.snakes.filter((snake) => !gone.includes(snake.id));
    for (const [index, snake] of moved.entries()) {
      this.#move(snake, moves[index], now);
      snake.out = out.find((death) => death.player === snake.player);
      if (snake.out) this.crashed.push(Object.assign(snake, { outSince: now }));
    }
    const arrived = snakes.map((sighting) => this.#meet(sighting, now));
    this.snakes = [...moved.filter((snake) => !snake.out), ...arrived].sort((a, b) => a.id - b.id);

    const stays = (/** @type {Food} */ { cell }) =>
      (!view || within(cell, view)) && !cleared.some((other) => sameCell(cell, other));
    this.food = [...this.food.filter(stays), ...food.map((cell) => ({ cell, since: now }))];
  }

  /**
   * @param {SeenSnake} snake
   * @param {string} letter its direction, as a capital if it grew
   * @param {number} now
   */
  #move(snake, letter, now) {
    const move = readMove(letter);
    if (!move) return;
    snake.trail = [...snake.body.slice(-1), ...snake.trail].slice(0, 2 * MAX_LAG);
    snake.turn = this.turn;
    snake.pace = 1;
    snake.body.unshift(step(snake.body[0], move.direction));
    if (!move.grew) snake.body.pop();
    else this.#noteMeal(snake, snake.body[0], now);
  }

  /**
   * A snake also grows by a bounty, so only food makes a meal.
   * @param {SeenSnake} snake
   * @param {Cell} cell
   * @param {number} now
   */
  #noteMeal({ player }, cell, now) {
    if (this.food.some((food) => sameCell(food.cell, cell)))
      this.meals.push({ cell, since: now, player, turn: this.turn });
  }

  /**
   * @param {Sighting} sighting
   * @param {number} now
   * @returns {SeenSnake}
   */
  #meet({ head, body: steps, boosted, safe = 0, ...who }, now) {
    const body = [head];
    for (const letter of steps) body.push(step(body[body.length - 1], /** @type {Direction} */ (letter)));
    // A snake that boosts is shown afresh, but glides on as the same one.
    const known = boosted && this.snakes.find(({ id }) => id === who.id);
    if (known) {
      const trail = [...body.slice(0, 2), ...known.body, ...known.trail].slice(body.length, body.length + 2 * MAX_LAG);
      for (const cell of body.slice(0, 2)) this.#noteMeal(known, cell, now);
      return Object.assign(known, { body, trail, turn: this.turn, pace: 2 });
    }
    const { turn } = this;
    return { ...who, body, trail: [], turn, since: now, safeUntil: turn + safe, outSince: 0, score: 0, health: 100 };
  }
}
