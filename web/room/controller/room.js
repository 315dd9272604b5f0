// The page of a room or a solo game: joins the model to the server, the input and the views.

import { get } from "../../shared/controller/api.js";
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
import { remember } from "./memory.js";
import { listenToMenus } from "./menus.js";
import { listenToRoomGamepads, listenToScreens } from "./party.js";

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
    toast("The server was restarted.");
  const [now, before] = [performance.now(), beforeTick(room)];
  room.apply(message, now);
  remember(room, message);
  tellScreens(message);
  if (message.type === undefined) cheerTick(room, message, before, now);
  // A countdown takes the screen back, but not from a sentence or a choice of settings.
  if (message.type === "phase" && room.phase.name === "countdown" && !room.solo && !isTyping()) room.panelOpen = false;
  if (!tellBotForm(message) && message.type === "error") toast(asSentence(message.message));
  tellChat(message);
  cueMessage(room, message);
  if (message.type === undefined) renderTick(room);
  else renderRoom(room);
  if (message.type === "phase") refocus(room);
  if ("saved" in message && message.saved.scores) lookUpScores(message.saved.scores);
}

/** @param {string} settings */
async function lookUpScores(settings) {
  // Without them the card has only a plain link.
  const scores = await get(`/scores?${new URLSearchParams({ settings })}`).catch(() => undefined);
  if (scores) room.noteScores(scores);
  renderRoom(room);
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
  const wishes = { name: preferences.get("name") ?? "", color: `${preferences.get("color") ?? 0}` };
  return `${found.socket}?${new URLSearchParams(wishes)}`;
}

/** @param {ConnectionState} state */
function lost(state) {
  room.connection = state;
  renderRoom(room);
}

renderRoom(room);
requestAnimationFrame(frame);
findRoom(lost).then(connect, (error) =>
  receive({ type: "bye", code: "failed", message: `No room could be opened: ${error.message}`, ...goodbyeFor(error) }),
);
