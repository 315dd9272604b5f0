import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Preferences } from "./preferences.js";

test("preferences outlast storage that is refused or broken", () => {
  const refused = new Preferences(() => {
    throw new Error("denied");
  });
  const settings = { size: 16, tickMs: 130, wrap: false };
  equal([refused.recordScore(settings, 3), refused.recordScore(settings, 2), refused.best(settings)], [true, false, 3]);
  equal(refused.best({ ...settings, wrap: true }), 0);
  equal(new Preferences(() => ({ getItem: () => "{" })).best(settings), 0);
});
