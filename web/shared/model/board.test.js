import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Board } from "./board.js";

test("a tick doubles a tail, feeds two heads at once, and changes health and hazards", () => {
  const snakes = [0, 4].map((x, i) => ({
    player: i,
    body: [
      [x + 1 - 2 * i, 0],
      [x, 0],
    ],
    score: 0,
    health: 50,
  }));
  const data = { width: 5, height: 5, turn: 0, settings: {}, food: [[2, 0]], hazards: [[1, 1, 2]] };
  const board = new Board({ ...data, snakes, hunger: 1, doublesTail: true });
  board.applyTick(
    {
      turn: 1,
      moves: "EW",
      health: [[1, 100]],
      hazards: [
        [1, 1, 0],
        [3, 3, 1],
      ],
    },
    0,
  );
  equal(
    board.snakes.map(({ body, score, health }) => [body.join(" "), score, health]),
    [
      ["2,0 1,0 1,0", 1, 49],
      ["2,0 3,0 3,0", 1, 100],
    ],
  );
  equal([board.food, [...board.hazards.values()]], [[], [[3, 3, 1]]]);
});
