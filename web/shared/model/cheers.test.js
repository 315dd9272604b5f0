import assert from "node:assert/strict";
import { test } from "node:test";
import { Cheers, isNearMiss } from "./cheers.js";

const snake = (...numbers) => ({ body: numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]])) });

test("quick apples make a streak, and a wait ends it", () => {
  const cheers = new Cheers();
  assert.deepEqual(
    [0, 1000, 2000, 9000].map((now) => cheers.noteMeal(now)),
    [0, 1, 2, 0],
  );
});

test("a near miss is a turn away from a living rival", () => {
  const [turned, wall] = [snake(2, 1, 2, 2, 1, 2), snake(3, 3, 3, 2, 3, 1)];
  assert.equal(isNearMiss(turned, [turned, wall]), true);
  assert.equal(isNearMiss(turned, [turned, { ...wall, out: {} }]), false);
  assert.equal(isNearMiss(snake(2, 2, 1, 2, 0, 2), [wall]), false);
});
