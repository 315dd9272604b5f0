import { Board } from "../../shared/model/board.js";

/** @import { Cell } from "../../shared/model/protocol.js" */

// Three closed routes that never meet, so the front page needs no server and no rules.
/** @type {{start: Cell, route: string, length: number}[]} */
const LOOPS = [
  { start: [1, 1], route: "eeeessswwsssswwnnnnnnn", length: 12 },
  { start: [10, 1], route: "ssssswwwnneennne", length: 8 },
  { start: [2, 10], route: "eeeeeeeennwwwwnnwwssswws", length: 10 },
];

/** @type {Cell[]} */
const FOOD = [
  [3, 2],
  [7, 2],
  [8, 9],
];

export const DEMO_TICK_MS = 190;

/** Snakes that circle for ever on the front page. */
export class Demo {
  board = new Board({
    width: 12,
    height: 12,
    turn: 0,
    settings: { tickMs: DEMO_TICK_MS, wrap: false, hazardDamage: 0 },
    snakes: LOOPS.map(({ start, length }, player) => ({
      player,
      body: Array(length).fill(start),
      score: 0,
      health: 100,
    })),
    food: FOOD,
  });

  constructor() {
    // Uncoil the snakes, long enough ago that they are at rest.
    for (let i = 0; i < 13; i++) this.advance(-60_000);
  }

  /** @param {number} now */
  advance(now) {
    const { turn } = this.board;
    const moves = LOOPS.map(({ route }) => route[turn % route.length]).join("");
    this.board.applyTick({ turn: turn + 1, moves }, now);
  }
}
