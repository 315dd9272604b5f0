// What a solo game or a daily challenge is measured against: records, medals and ghosts.

import { explain, get } from "../../shared/controller/api.js";
import { copyText } from "../../shared/controller/clipboard.js";
import { preferences } from "../../shared/controller/page.js";
import { find } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderRoom } from "../view/room.js";
import { lineToShare } from "../view/run.js";

/** @import { Send, ServerMessage } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * @param {string | null | undefined} id of a game
 * @returns nothing, with a word of why, if it cannot be raced
 */
export async function loadGhost(id) {
  if (!id) return undefined;
  try {
    // Few games have a ghost, so the others do not load these.
    const [{ Ghost }, { followRecord }] = await Promise.all([
      import("../model/ghost.js"),
      import("../../watch/controller/record.js"),
    ]);
    for await (const record of followRecord(`/games/${encodeURIComponent(id)}`))
      if (record.end) return new Ghost(id, record);
  } catch (error) {
    toast(`There is no ghost to race. ${explain(error)}`);
  }
}

/**
 * @param {Room} room
 * @param {Send} send
 * @returns {(message: ServerMessage) => void} to be told of each message but a turn
 */
export function listenToRun(room, send) {
  const { run } = room;

  /** @param {string} [game] */
  async function race(game) {
    run.ghost = await loadGhost(game);
    history.replaceState(history.state, "", run.ghost ? `?ghost=${run.ghost.id}` : location.pathname);
    if (run.ghost) send({ type: "start" });
    renderRoom(room);
  }
  find("#race-own").addEventListener("click", () => race(run.rivals.own));
  find("#race-leader").addEventListener("click", () => race(run.rivals.leader));
  find("#race-none").addEventListener("click", () => race());
  document.addEventListener("visibilitychange", () => document.hidden || !room.solo || lookUp()); // another tab may have played
  find("#share-run").addEventListener("click", async () => {
    const line = lineToShare(room);
    toast((await copyText(line)) ? "Copied. Paste it into a chat." : line);
  });

  // The game can be played without any of this.
  async function lookUp() {
    const { board } = room;
    if (room.mode === "daily") {
      run.challenge = await get("/daily").catch(() => run.challenge);
      if (!room.board?.turn) run.begin(room.board);
      else if (room.saved.game && run.challenge)
        run.practice ||= (run.challenge.mine?.tries ?? 0) > run.challenge.tries;
    } else if (board?.table) {
      const scores = await get(`/scores?${new URLSearchParams({ settings: board.table })}`).catch(() => undefined);
      if (board.table !== room.board?.table) return;
      run.scores = scores;
      preferences.recordScore(board.settings, scores?.best?.points ?? 0);
      room.best = preferences.best(board.settings);
    }
    renderRoom(room);
  }

  return (message) => {
    if (!room.solo) return;
    if (message.type === "settings" && room.mode === "solo" && run.ghost) race();
    const otherTable = message.type === "board" && !run.scores;
    if (otherTable || message.type === "snapshot" || message.type === "saved") lookUp();
  };
}
