import assert from "node:assert/strict";
import { test } from "node:test";
import { formatSplit } from "../../shared/view/words.js";
import { Run } from "./run.js";

test("a split is made once at each goal, and is compared with one's best", () => {
  const run = Object.assign(new Run(), { scores: { splits: { 25: 300 } } });
  const at = (score, turn) => run.noteSplit({ snakes: [{ score }], elapsedMs: turn * 85, settings: { tickMs: 85 } });
  assert.deepEqual(
    [at(24, 280), at(25, 290), at(25, 291), at(50, 707)],
    [undefined, { goal: "25", ms: 24650, gainMs: 850 }, undefined, { goal: "50", ms: 60095, gainMs: undefined }],
  );
  assert.deepEqual([850, 24650, 60095].map(formatSplit), ["0.85", "24.65", "1:00.09"]);
});
