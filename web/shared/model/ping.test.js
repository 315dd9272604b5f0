import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Ping } from "./ping.js";

test("the ping is the median of the latest, and each pong answers the oldest ping", () => {
  const ping = new Ping();
  for (const now of [0, 100, 200]) ping.sent(now);
  for (const now of [150, 260, 900, 950]) ping.answered(now);
  equal(ping.ms, 160);
});
