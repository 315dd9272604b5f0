// The arena's page: joins the model to the server, the input and the views.

import { API, get } from "../../shared/controller/api.js";
import { cheerFeat, cheerKill, cheerMeal, cheerNearMiss, cheers, mournCrash } from "../../shared/controller/cheers.js";
import { Connection } from "../../shared/controller/connection.js";
import { preferences } from "../../shared/controller/page.js";
import { isNearMiss } from "../../shared/model/cheers.js";
import { find } from "../../shared/view/dom.js";
import { SKINS } from "../../shared/view/skins.js";
import { toast } from "../../shared/view/toast.js";
import { asSentence } from "../../shared/view/words.js";
import { Arena } from "../model/arena.js";
import { renderArena, renderLife, renderProfile } from "../view/arena.js";
import { ArenaView } from "../view/board.js";
import { drawMinimap } from "../view/minimap.js";
import { listenToArenaChat } from "./chat.js";
import { listenToArenaControls } from "./controls.js";

/** @import { ArenaCommand, ArenaMessage, ArenaTick } from "../model/protocol.js" */

export const arena = new Arena();
let keptBest = preferences.get("arenaBest") ?? 0;
arena.best = keptBest;
export const view = new ArenaView(find("#board", HTMLCanvasElement), cheers);

/** @type {Connection<ArenaCommand, ArenaMessage>} */
const connection = new Connection({
  locate: async () => {
    const wishes = new URLSearchParams({
      name: preferences.get("name") ?? "",
      color: `${preferences.get("color") ?? Math.floor(Math.random() * SKINS.length)}`,
      dressed: preferences.get("wear") ? "1" : "",
      arena: new URLSearchParams(location.search).get("n") ?? "",
    });
    // A proxy can send the socket straight to the server of that name. Any other would pass it on.
    const { server } = await get(`/arena?${wishes}`).catch(() => ({}));
    if (server) wishes.set("server", server);
    return `${API}/arena/socket?${wishes}`;
  },
  message: receive,
  pinged: (ms) => {
    arena.prediction.pingMs = ms;
  },
  lost: (state) => {
    arena.connection = state;
    render();
  },
});

/** @param {ArenaCommand} command */
export const send = (command) => connection.send(command);
const render = () => renderArena(arena, performance.now());

const tellChat = listenToArenaChat(arena, send, render);
const { tellControls, pollGamepads } = listenToArenaControls(arena, send, render);

/** @param {ArenaMessage} message */
function receive(message) {
  if (message.type === "bye" && message.code === "left") return;
  const now = performance.now();
  if (message.type === "snapshot" && arena.number > 0 && !message.returned) {
    toast("The server was restarted, or you were away too long. Here is a new snake.");
  }
  const { beatBest, standings, mine } = arena;
  arena.apply(message, now);
  if (mine && arena.beatBest && !beatBest && arena.life.bestBefore > 0) cheerFeat(mine.body[0], "New best!", now);
  if (message.type === undefined) return onTick(message, now);
  if (mine && message.type === "scores" && message.rank === 1 && standings?.rank !== 1)
    cheerFeat(mine.body[0], "You lead!", now);

  if (message.type === "snapshot") {
    // The address is then a link that brings friends to the same arena.
    history.replaceState(null, "", message.arena > 1 ? `/arena?n=${message.arena}` : "/arena");
    if (preferences.get("name") === undefined) preferences.set("name", message.name);
    if (preferences.get("color") === undefined) preferences.set("color", message.color);
  }
  if (message.type === "error") toast(asSentence(message.message));
  if (message.type === "profile") {
    preferences.set("name", message.name);
    preferences.set("color", message.color);
  }
  if (message.type === "snapshot" || (message.type === "error" && message.command === "profile")) renderProfile(arena);
  tellChat(message);
  tellControls(message);
  render();
}

/**
 * @param {ArenaTick} tick
 * @param {number} now
 */
function onTick(tick, now) {
  const { viewport, mine, you } = arena;
  for (const { cell, turn, player } of viewport.meals)
    if (turn === tick.turn && player === you) cheerMeal(cell, 1, now);
  for (const { body, color, name, bounty = 0, player, out, outSince } of viewport.crashed) {
    if (outSince !== now) continue;
    cheers.add({ cell: body[0], since: now, color });
    if (player === you) mournCrash();
    else if (out?.by === you) cheerKill(body[0], name, bounty, now);
  }
  if (mine && mine.safeUntil < tick.turn && isNearMiss(mine, viewport.snakes)) cheerNearMiss(mine.body[0], now);
  if (arena.beatBest && arena.best > keptBest) {
    keptBest = arena.best;
    preferences.set("arenaBest", Math.max(keptBest, preferences.get("arenaBest") ?? 0));
  }
  renderLife(arena, now);
  if (view.camera.at) drawMinimap(arena, view.area);
}

function frame() {
  const now = performance.now();
  pollGamepads();
  arena.prediction.advance(arena.viewport, arena.connection === "connected", now);
  if (arena.number > 0 && !arena.goodbye) view.draw(arena, now);
  requestAnimationFrame(frame);
}

render();
requestAnimationFrame(frame);
