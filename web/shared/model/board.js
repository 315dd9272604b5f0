import { readMove, sameCell, step } from "./direction.js";
import { MAX_LAG, Motion } from "./motion.js";

/** @import { BoardData, Cell, Death, Hazard, SnakeData, Tick } from "./protocol.js" */

/**
 * @typedef {object} History What the picture needs to show a snake between turns.
 * @property {Cell[]} trail where its tail was on the last few turns, latest first
 * @property {number} turn the last turn on which it moved
 * @property {number} outSince
 * @property {number} [since] when it came on to a board that was already in play
 * @property {number} [pace] 2 while it boosts
 * @property {number} [numbUntil] the last turn on which poison keeps it from steering
 */

/** @typedef {SnakeData & History} Snake */
/** @typedef {{cell: Cell, since: number}} Food */
/** @typedef {Food & {player: number, turn: number}} Meal */

const MEAL_MEMORY_MS = 2000;
const NUMB_TURNS = 4;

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
    this.props = data.props ?? {};
    this.table = data.table;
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
    if (this.settings.twists?.length) return false; // their walls kill at once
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
    for (const [seat, points] of tick.points ?? []) this.snakes[seat].points = points;
    this.#setHazards(tick.hazards);
    for (const cell of tick.food ?? []) this.food.push({ cell, since: now });
    for (const death of tick.out ?? []) this.applyDeath(death, now);
  }

  /**
   * Takes from the server's board the snakes that have come back or joined, and leaves the others gliding.
   * @param {BoardData} data
   * @param {number} now
   * @returns {Snake[]} those snakes
   */
  bringBack(data, now) {
    return data.snakes.flatMap((snake, seat) => {
      if (snake.out || (this.snakes[seat] && !this.snakes[seat].out)) return [];
      // As if it had just crawled in, it needs a trail to glide along.
      const [before, tail] = snake.body.slice(-2);
      /** @type {Cell[]} */
      const trail = [[2 * tail[0] - before[0], 2 * tail[1] - before[1]]];
      this.snakes[seat] = { ...snake, trail, turn: this.turn, outSince: 0, since: now };
      return [this.snakes[seat]];
    });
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
    this.meals = before.meals.filter((meal) => now - meal.since < MEAL_MEMORY_MS);
    for (const [seat, snake] of this.snakes.entries()) this.#followSnake(snake, before.snakes[seat], before, now);
  }

  /**
   * @param {Snake} snake
   * @param {Snake | undefined} was
   * @param {Board} before
   * @param {number} now
   */
  #followSnake(snake, was, before, now) {
    const { body } = snake;
    snake.turn = Number.NEGATIVE_INFINITY;
    if (!was || was.out || body.length < 2) return;
    const among = (/** @type {Cell[] | undefined} */ cells, /** @type {Cell} */ cell) =>
      cells?.find((other) => sameCell(other, cell));
    const stepped = sameCell(body[1], was.body[0]);
    // Through a portal, three cells are new: both rings, and the head's.
    const jumped = among(this.props.portals, body[1]) && !among(was.body.slice(0, -1), body[1]);
    if (stepped || jumped) {
      snake.turn = this.turn;
      const left = jumped ? [...body.slice(0, 3), ...was.body].slice(body.length) : was.body.slice(-1);
      snake.trail = [...left, ...was.trail].slice(0, MAX_LAG);
    }
    // A snake that flips as it eats has its tail on the meal.
    const bite = stepped || jumped ? body[0] : body[body.length - 1];
    const eaten = before.food.find((food) => sameCell(food.cell, bite));
    if (eaten) this.meals.push({ cell: eaten.cell, since: now, player: snake.player, turn: this.turn });
    snake.numbUntil = among(before.props.poison, bite) ? this.turn + NUMB_TURNS : was.numbUntil;
  }

  /**
   * Is {@link follow} in a running game, where what is new on this turn is shown arriving or leaving.
   * @param {Board} before
   * @param {number} now
   */
  succeed(before, now) {
    this.follow(before, now);
    for (const food of this.food) food.since = before.food.find(({ cell }) => sameCell(cell, food.cell))?.since ?? now;
    for (const [seat, snake] of this.snakes.entries()) {
      const was = before.snakes[seat];
      if (was?.out && snake.out) this.snakes[seat] = was;
      else if (snake.out) snake.outSince = now;
      else snake.since = !was || was.out ? now : was.since;
    }
  }
}
