import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Board } from "../model/board.js";
import { Spine } from "./spine.js";

function boardWithSnake(wrap) {
  const body = [4, 3, 2].map((x) => [x, 0]);
  const snakes = [{ player: 1, body, score: 0 }];
  return new Board({ width: 5, height: 5, turn: 0, settings: { tickMs: 100, wrap }, snakes, food: [[4, 1]] });
}

test("a snake glides across a wrapped edge, drawn on both sides", () => {
  const board = boardWithSnake(true);
  board.applyTick({ turn: 1, moves: "e" }, 0);
  const spine = new Spine(board.snakes[0], 0.5);
  equal(spine.at(0), [0, 0.5]);
  equal(spine.at(spine.length), [-2, 0.5]);
  equal(new Set(spine.shifts(5, 5).map(([x]) => x)).size, 2);
});

test("the tail stands still while the snake grows", () => {
  const board = boardWithSnake(false);
  board.applyTick({ turn: 1, moves: "S" }, 0);
  for (const lag of [1, 0.5, 0]) equal(new Spine(board.snakes[0], lag).at(3), [2.5, 0.5]);
  equal([board.food, board.snakes[0].score], [[], 1]);
});

test("a corner stays a corner where the tail stood still", () => {
  const board = boardWithSnake(false);
  for (const [turn, moves] of ["s", "s", "S"].entries()) board.applyTick({ turn: turn + 1, moves }, 0);
  equal(new Spine(board.snakes[0], 2).section(0, 3).join(" "), "4.5,1.5 4.5,0.5 3.5,0.5");
});

test("a snake that goes through a portal lies in two pieces, with nothing between the rings", () => {
  const body = [
    [8, 6],
    [7, 6],
    [2, 1],
    [1, 1],
    [0, 1],
  ];
  const rings = [
    [2, 1],
    [7, 6],
  ];
  for (const lag of [0, 0.1, 0.3, 0.7]) {
    const pieces = new Spine({ body, trail: [[0, 2]] }, lag, rings).pieces(0, 3);
    equal(
      pieces.map((piece) => piece.map(([, y]) => y)),
      [
        [6.5, 6.5],
        [1.5, 1.5],
      ],
    );
  }
});
