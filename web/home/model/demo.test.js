import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Demo } from "./demo.js";

test("the front page's snakes never leave the board or touch anything", () => {
  const demo = new Demo();
  const { board } = demo;
  for (let turn = 0; turn < 1200; turn++) {
    demo.advance(turn);
    const cells = [...board.snakes.flatMap((snake) => snake.body), ...board.food.map((food) => food.cell)];
    equal(new Set(cells.map(String)).size, cells.length);
    equal(Math.min(...cells.flat()) >= 0 && Math.max(...cells.flat()) < board.width, true);
  }
});
