import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Steering } from "./steering.js";

test("eyes ignore a reversal, and give up a guess that never comes true", () => {
  const steering = new Steering();
  steering.press("w", "e");
  equal(steering.gaze("e"), "e");
  steering.press("left", "e");
  equal(steering.gaze("e"), "n");
  for (let i = 0; i < 10; i++) steering.confirm("e", i);
  equal(steering.gaze("e"), "e");
});
