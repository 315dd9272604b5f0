import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { readMove, step } from "./direction.js";

test("a capital is a move that grew, and a dash is none", () => {
  equal(["e", "N", "-"].map(readMove), [{ direction: "e", grew: false }, { direction: "n", grew: true }, undefined]);
});

test("a step leaves the board, unless that wraps", () => {
  equal([step([0, 0], "w"), step([0, 0], "w", { width: 5, height: 3 })].map(String), ["-1,0", "4,0"]);
});
