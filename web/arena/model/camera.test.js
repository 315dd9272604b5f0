import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "./camera.js";

test("the camera trails a head, and cuts to one that is far away", () => {
  const camera = new Camera();
  camera.follow([10, 10], 0);
  camera.follow([11, 10], 100);
  equal(camera.at[0] > 10 && camera.at[0] < 11, true);
  camera.follow([90, 90], 116);
  equal(camera.at, [90, 90]);
});
