import { deepEqual as equal } from "node:assert/strict";
import { test } from "node:test";
import { Room } from "../model/room.js";
import { describeDeath } from "./words.js";

test("a death names the other snake, even after its player has left", () => {
  const room = new Room();
  room.you = 1;
  room.apply({ type: "player", player: { id: 2, name: "Maple" } }, 0);
  room.apply({ type: "left", player: 2 }, 0);
  equal(describeDeath(room, { player: 1, cause: "snake-collision", by: 2 }), "Ran into Maple");
  equal(describeDeath(room, { player: 2, cause: "head-collision", by: 1 }), "Ran into you head-on");
});
