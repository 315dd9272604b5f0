// The page of a room or a solo game: joins the model to the server, the input and the views.

import { cheers } from "../../shared/controller/cheers.js";
import { Connection } from "../../shared/controller/connection.js";
import { preferences } from "../../shared/controller/page.js";
import { listenToTouch } from "../../shared/controller/touch.js";
import { toast } from "../../shared/view/toast.js";
import { asSentence } from "../../shared/view/words.js";
import { Room } from "../model/room.js";
import { renderRoom, renderTick } from "../view/room.js";
import { drawStage } from "../view/stage.js";
import { listenToBotForm } from "./bot-form.js";
import { listenToRoomChat } from "./chat.js";
import { beforeTick, cheerTick, cueCountdown, cueMessage } from "./cheers.js";
import { findRoom, goodbyeFor, lookUpRoom } from "./join.js";
import { isTyping, listenToKeys, refocus } from "./keyboard.js";
import { remember, rememberScore } from "./memory.js";
import { listenToMenus } from "./menus.js";
import { listenToRoomGamepads, listenToScreens } from "./party.js";
import { listenToRun, loadGhost } from "./run.js";

/** @import { Command, ConnectionState, Move, Send, ServerMessage } from "../../shared/model/protocol.js" */

export const room = new Room();

/** @type {Connection<Command, ServerMessage> | undefined} */
let connection;

/** @type {Send} */
export const send = (command) => connection?.send(command) ?? false;

/**
 * @param {Move} move
 * @param {number} [player]
 */
function steer(move, player = room.you) {
  const command = room.steer(player, move, performance.now());
  if (command) send(command);
}

const tellChat = listenToRoomChat(room, send);
const tellBotForm = listenToBotForm(room, send);
const tellScreens = listenToScreens(room, send);
const tellRun = listenToRun(room, send);
const pollGamepads = listenToRoomGamepads(room, send, steer);
listenToMenus(room, send);
listenToKeys(room, send, steer);
listenToTouch(steer);
document.addEventListener("visibilitychange", () => {
  if (document.hidden && room.canPause && !room.waitsForKey) send({ type: "pause" });
});

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type === "bye" && message.code === "left") return;
  // Who was offline at the time has missed the goodbye.
  if (message.type === "snapshot" && message.restored && room.settings && !room.restored)
    toast("The server was restarted, or the room has moved to another.");
  const [now, before, turn] = [performance.now(), beforeTick(room), room.turnIn(message)];
  room.apply(message, now);
  if (turn) {
    rememberScore(room);
    cheerTick(room, turn, before, now);
    renderTick(room);
    return;
  }
  remember(room, message);
  tellScreens(message);
  tellRun(message);
  if (room.solo && room.board && message.type === "phase" && message.phase.reason === "full")
    room.run.noteSplit(room.board, true);
  // A countdown takes the screen back, but not from a sentence or a choice of settings.
  if (message.type === "phase" && room.phase.name === "countdown" && !room.solo && !isTyping()) room.panelOpen = false;
  if (!tellBotForm(message) && message.type === "error") toast(asSentence(message.message));
  tellChat(message);
  cueMessage(room, message);
  renderRoom(room);
  if (message.type === "phase") refocus(room);
}

function frame() {
  // Ticks are stamped with this clock. The frame's own time can be earlier than the last of them.
  const now = performance.now();
  pollGamepads();
  if (room.board && !room.goodbye) {
    room.prediction.advance(room.board, room.ticking && room.connection === "connected", now);
    drawStage(room, room.board, cheers.shown, now);
    cueCountdown(room, now);
  }
  requestAnimationFrame(frame);
}

/** @param {string} code */
function connect(code) {
  connection = new Connection({
    // A failed WebSocket does not say why, so ask first whether the room exists.
    locate: () => locate(code).catch((error) => goodbyeFor(error) ?? Promise.reject(error)),
    message: receive,
    lost,
    pinged: (ms) => {
      room.prediction.pingMs = ms;
    },
  });
}

/** @param {string} code */
async function locate(code) {
  const found = await lookUpRoom(code);
  if (!found) {
    const message = "The server was restarted without warning, or the room stood empty. Finished games are saved.";
    return { code: room.settings && !room.alone ? "lost" : "closed", message };
  }
  room.link = found.link;
  const wishes = {
    name: preferences.get("name") ?? "",
    color: `${preferences.get("color") ?? 0}`,
    dressed: preferences.get("wear") ? "1" : "",
    ...(found.server && { server: found.server }), // for a proxy, which can then go straight there
  };
  return `${found.socket}?${new URLSearchParams(wishes)}`;
}

/** @param {ConnectionState} state */
function lost(state) {
  room.connection = state;
  renderRoom(room);
}

async function enter() {
  room.run.ghost = await loadGhost(new URLSearchParams(location.search).get("ghost"));
  connect(await findRoom(lost, room.run.ghost?.settings));
}

renderRoom(room);
requestAnimationFrame(frame);
enter().catch((error) =>
  receive({ type: "bye", code: "failed", message: `No room could be opened: ${error.message}`, ...goodbyeFor(error) }),
);
