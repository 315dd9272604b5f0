import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { SKINS } from "./skins.js";

test("each of the 16 colours has a mark of its own", () => {
  equal([new Set(SKINS.map((skin) => skin.body)).size, new Set(SKINS.map((skin) => skin.mark)).size], [16, 16]);
});
