import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { pose } from "../../shared/view/pose.js";
import { Arena } from "./arena.js";

test("far from the server, a snake turns on the cell that it is seen to enter, and stops at a wall", () => {
  const arena = new Arena();
  arena.apply({ type: "snapshot", you: 1, playing: true, side: 30, tickMs: 100, chat: [] }, 0);
  arena.apply({ turn: 1, moves: "", snakes: [{ id: 1, player: 1, head: [2, 3], body: "ww" }] }, 0);
  arena.prediction.pingMs = 150;
  let [key, corner, last] = [];
  for (let now = 4; now < 2600; now += 4) {
    const turn = 1 + now / 100;
    if (Number.isInteger(turn) && arena.mine) {
      const out = turn === key?.turn + 3 ? [{ player: 1, cause: "wall-collision" }] : [];
      arena.apply({ turn, moves: turn >= key?.turn ? "n" : "e", out }, now);
    }
    arena.prediction.advance(arena.viewport, true, now);
    const snake = arena.mine ?? arena.viewport.crashed[0];
    const head = pose(arena.viewport, snake, { gaze: arena.gaze(snake), guess: arena.guess(snake) }, now).spine.at(0);
    if (now === 1640) [key, corner] = [arena.steer("n", now), Math.ceil(head[0] - 0.5) + 0.5];
    if (last) equal([now, Math.hypot(head[0] - last[0], head[1] - last[1]) < 0.25], [now, true]);
    last = head;
  }
  equal([last[0], last[1].toFixed(1)], [corner, "0.3"]);
  // The key has the time that it needs to get there.
  equal((key.turn - 1) * 100 >= 1640 + 150, true);
});

test("in the arena, snakes come and go by ID, food goes with the view, and a crash overrules a key", () => {
  const arena = new Arena();
  const sighting = (id, name, head) => ({ id, player: id, name, color: 0, head, body: "ww" });
  arena.apply({ type: "snapshot", you: 7, playing: true, tickMs: 100, chat: [] }, 0);
  const snakes = [sighting(2, "Far", [30, 9]), sighting(7, "Ann", [5, 5])];
  arena.apply(
    {
      turn: 1,
      moves: "",
      snakes,
      view: [0, 0, 36, 36],
      food: [
        [6, 5],
        [30, 1],
        [1, 1],
      ],
    },
    0,
  );
  const bob = sighting(3, "Bob", [7, 4]);
  arena.apply({ turn: 2, gone: [2], moves: "E", snakes: [bob], view: [0, 0, 24, 36], cleared: [[6, 5]] }, 100);
  equal([arena.viewport.snakes.map(({ id }) => id), arena.viewport.food.map(({ cell }) => cell)], [[3, 7], [[1, 1]]]);

  const { mine } = arena;
  arena.steer("s", 150);
  equal(arena.gaze(mine), "s");
  arena.apply({ turn: 3, moves: "se", out: [{ player: 7, cause: "head-collision", by: 3 }] }, 200);
  equal([arena.gaze(mine), arena.mine, arena.ending.by, arena.ending.length], ["e", undefined, "Bob", 4]);
  equal([arena.mayStart(300), arena.mayStart(1000)], [false, true]);
});
