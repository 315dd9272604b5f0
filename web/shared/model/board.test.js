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

test("a whole board for the next turn glides through a portal, and notes a meal that flipped the snake", () => {
  const boardOf = (turn, body, food) =>
    new Board({
      width: 9,
      height: 9,
      turn,
      food,
      settings: { tickMs: 100 },
      props: {
        portals: [
          [3, 1],
          [6, 6],
        ],
      },
      snakes: [{ player: 1, body }],
    });
  const before = boardOf(
    1,
    [
      [2, 1],
      [1, 1],
      [0, 1],
    ],
    [[8, 6]],
  );
  const through = boardOf(
    2,
    [
      [7, 6],
      [6, 6],
      [3, 1],
    ],
    [[8, 6]],
  );
  through.succeed(before, 100);
  equal([through.snakes[0].turn, through.snakes[0].trail], [2, before.snakes[0].body]);

  const flipped = boardOf(
    3,
    [
      [3, 1],
      [6, 6],
      [7, 6],
      [8, 6],
    ],
    [[0, 0]],
  );
  flipped.succeed(through, 200);
  equal([flipped.meals[0].cell, flipped.snakes[0].trail, flipped.food[0].since], [[8, 6], [], 200]);
});
