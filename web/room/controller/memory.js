// What the browser remembers of a room: the player's name, bests, stars and solo settings.

import { preferences } from "../../shared/controller/page.js";
import { toast } from "../../shared/view/toast.js";

/** @import { ServerMessage } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

let knownName = "";

/**
 * Storage is slow, so a turn reads it only when the score may be a record.
 * @param {Room} room
 */
export function rememberScore(room) {
  if (room.board && room.board.snakes[0].score > room.best) updateBest(room);
}

/** @param {Room} room */
function updateBest(room) {
  if (room.mode !== "solo" || !room.board) return;
  const { settings, snakes } = room.board;
  if (preferences.recordScore(settings, snakes[0].score)) room.beatBest = true;
  room.best = preferences.best(settings);
}

/**
 * @param {Room} room with the message applied
 * @param {ServerMessage} message any but a turn
 */
export function remember(room, message) {
  updateBest(room);
  if (room.mode === "solo" && message.type === "settings")
    preferences.set("solo", { ...message.settings, seats: undefined });

  const [{ stars, winner = 0 }, stage] = [room.phase, room.board?.settings.stage];
  // The next stage's board comes while this one's phase still stands.
  const ended = message.type === "phase" || message.type === "snapshot";
  if (ended && stage && stars && room.isMine(winner)) preferences.recordStars(stage, stars);
  if (room.mode === "stage") room.stars = preferences.get("stars") ?? {};

  // Only a name that the server has taken is kept, and not one that it numbered for this room.
  const { name } = room.player(room.you);
  const renamed = message.type === "player" && name !== knownName;
  if (renamed || (message.type === "snapshot" && !preferences.get("name"))) preferences.set("name", name);
  knownName = name;
  if (message.type === "snapshot") noteSeat(room);
}

/**
 * Says so if the server has given up this tab's player since it was last here.
 * @param {Room} room
 */
function noteSeat({ code, you, restored, alone }) {
  const before = history.state?.seat;
  if (before?.code === code && before.you !== you && !restored && !alone)
    toast("You were away for over 30 seconds, so your seat was given up. You have joined afresh.");
  history.replaceState({ ...history.state, seat: { code, you } }, "");
}
