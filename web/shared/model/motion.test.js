import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Motion } from "./motion.js";

test("motion never stops or jumps while ticks jitter", () => {
  const motion = new Motion(100);
  const jitter = [0, 6, -4, 2, 5, -5];
  let turn = 0;
  let shown = 0;
  for (let now = 0; now < 5000; now += 4) {
    if (now >= turn * 100 + jitter[turn % jitter.length]) {
      motion.tick(now);
      turn++;
    }
    const cellsPerTick = ((turn - motion.lag(now) - shown) * 100) / 4;
    shown = turn - motion.lag(now);
    if (now > 500) equal([now, cellsPerTick > 0.8 && cellsPerTick < 1.2], [now, true]);
  }
});

test("after a moment, motion takes 30 ms of jitter in its stride, and then gets closer again", () => {
  for (const tickMs of [85, 125]) {
    const motion = new Motion(tickMs);
    let [seed, turn, shown, due] = [1, 0, 0, 0];
    for (let now = 0; now < 120_000; now += 4) {
      if (now >= due) {
        motion.tick(now);
        seed = (seed * 48271) % 2147483647;
        due = ++turn * tickMs + (now < 110_000 ? (seed % 61) - 30 : 0);
      }
      const cellsPerTick = ((turn - motion.lag(now) - shown) * tickMs) / 4;
      shown = turn - motion.lag(now);
      if (now > 2000) equal([tickMs, now, cellsPerTick > 0.75 && cellsPerTick < 1.25], [tickMs, now, true]);
    }
    equal(motion.lag(due) < 0.25, true);
  }
});
