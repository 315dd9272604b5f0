import { readMove, sameCell, step } from "../../shared/model/direction.js";
import { MAX_LAG, Motion } from "../../shared/model/motion.js";

/** @import { Area, ArenaTick, Sighting, Who } from "./protocol.js" */
/** @import { Food, Meal, Snake } from "../../shared/model/board.js" */
/** @import { Cell, Direction } from "../../shared/model/protocol.js" */

/** @typedef {Snake & Who & {id: number, since: number}} SeenSnake */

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
    snake.trail = [...snake.body.slice(-1), ...snake.trail].slice(0, MAX_LAG);
    snake.turn = this.turn;
    snake.body.unshift(step(snake.body[0], move.direction));
    if (!move.grew) snake.body.pop();
    else this.meals.push({ cell: snake.body[0], since: now, player: snake.player, turn: this.turn });
  }

  /**
   * @param {Sighting} sighting
   * @param {number} now
   * @returns {SeenSnake}
   */
  #meet({ head, body: steps, ...who }, now) {
    const body = [head];
    for (const letter of steps) body.push(step(body[body.length - 1], /** @type {Direction} */ (letter)));
    return { ...who, body, trail: [], turn: this.turn, since: now, outSince: 0, score: 0, health: 100 };
  }
}
