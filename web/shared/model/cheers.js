import { headingOf, sameCell, step } from "./direction.js";

/** @import { Cell } from "./protocol.js" */

/** @typedef {{cell: Cell, since: number, text?: string, big?: boolean, color?: number}} Cheer Words, or else a burst. */

export const CHEER_MS = 1300;
// An apple this soon after another makes a streak, whose notes rise.
const STREAK_MS = 2200;
const LONGEST_STREAK = 12;

/** What is being celebrated on a board. */
export class Cheers {
  /** @type {Cheer[]} */
  shown = [];
  #streak = 0;
  #lastMeal = Number.NEGATIVE_INFINITY;

  /** @param {Cheer} cheer */
  add(cheer) {
    // Words that come together wait their turn, or they would cover each other.
    const others = this.shown.filter(({ big, since }) => big && cheer.big && since > cheer.since - CHEER_MS / 2);
    const since = Math.max(cheer.since, ...others.map((other) => other.since + CHEER_MS / 2));
    this.shown = [...this.shown.filter((old) => cheer.since - old.since < CHEER_MS), { ...cheer, since }];
  }

  /**
   * @param {number} now
   * @returns {number} how many apples came quickly before this one
   */
  noteMeal(now) {
    this.#streak = now - this.#lastMeal < STREAK_MS ? Math.min(this.#streak + 1, LONGEST_STREAK) : 0;
    this.#lastMeal = now;
    return this.#streak;
  }
}

/**
 * Whether a snake has just turned away from a rival that it would have hit.
 * @param {{body: Cell[], out?: unknown}} snake
 * @param {{body: Cell[], out?: unknown}[]} snakes
 */
export function isNearMiss(snake, snakes) {
  if (snake.out || snake.body.length < 3 || sameCell(snake.body[1], snake.body[2])) return false;
  const ahead = step(snake.body[1], headingOf(snake.body.slice(1, 3)));
  return snakes.some((other) => other !== snake && !other.out && other.body.some((part) => sameCell(part, ahead)));
}
