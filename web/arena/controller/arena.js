// The arena's page: joins the model to the server, the input and the views.

import { API } from "../../shared/controller/api.js";
import { Connection } from "../../shared/controller/connection.js";
import { preferences } from "../../shared/controller/page.js";
import { cue } from "../../shared/controller/sound.js";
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
export const view = new ArenaView(find("#board", HTMLCanvasElement));

/** @type {Connection<ArenaCommand, ArenaMessage>} */
const connection = new Connection({
  locate: async () => {
    const wishes = new URLSearchParams({
      name: preferences.get("name") ?? "",
      color: `${preferences.get("color") ?? Math.floor(Math.random() * SKINS.length)}`,
      arena: new URLSearchParams(location.search).get("n") ?? "",
    });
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
const tellControls = listenToArenaControls(arena, send, render);

/** @param {ArenaMessage} message */
function receive(message) {
  if (message.type === "bye" && message.code === "left") return;
  const now = performance.now();
  if (message.type === "snapshot" && arena.number > 0 && !message.returned) {
    toast("The server was restarted, or you were away too long. Here is a new snake.");
  }
  arena.apply(message, now);
  if (message.type === undefined) return onTick(message, now);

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
  if (arena.ending?.at === now) cue("crash");
  else if (arena.victim?.at === now) cue("win");
  else if (arena.viewport.meals.some((meal) => meal.turn === tick.turn && meal.player === arena.you)) cue("eat");
  if (arena.beatBest && arena.best > keptBest) {
    keptBest = arena.best;
    preferences.set("arenaBest", Math.max(keptBest, preferences.get("arenaBest") ?? 0));
  }
  renderLife(arena, now);
  if (view.camera.at) drawMinimap(arena, view.area);
}

function frame() {
  const now = performance.now();
  arena.prediction.advance(arena.viewport, arena.connection === "connected", now);
  if (arena.number > 0 && !arena.goodbye) view.draw(arena, now);
  requestAnimationFrame(frame);
}

render();
requestAnimationFrame(frame);
