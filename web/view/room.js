import { renderChat } from "./chat.js";
import { find, setText, show } from "./dom.js";
import { renderForms } from "./forms.js";
import { renderLobby } from "./lobby.js";
import { renderPlayers } from "./players.js";
import { renderStage } from "./stage.js";

/** @import { Goodbye } from "../model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/** @type {Record<string, {title: string, retry?: string}>} */
const FAREWELLS = {
  kicked: { title: "Removed from the room" },
  replaced: { title: "Open in another tab", retry: "Play here" },
  private: { title: "A solo game" },
  full: { title: "Room full", retry: "Try again" },
  closed: { title: "Room closed" },
  soloClosed: { title: "Game closed", retry: "Play again" },
  failed: { title: "Could not start", retry: "Try again" },
};

/**
 * Brings the whole page up to date, apart from the canvas.
 * @param {Room} room
 */
export function renderRoom(room) {
  const { goodbye, settings, board } = room;
  const status = find("#connection");
  show(status, room.connection !== "connected" && !goodbye);
  setText(status, room.connection === "reconnecting" ? "Connection lost. Reconnecting…" : "Connecting…");
  show(find("#play"), settings && !goodbye);
  show(find("#room-code"), settings && !goodbye && !room.solo);
  document.body.dataset.screen = board && !goodbye ? "game" : "menu";
  if (goodbye) renderFarewell(goodbye, room.solo);
  if (goodbye || !settings) return;

  document.title = room.solo ? "Solo · Coil" : `Room ${room.code} · Coil`;
  document.body.classList.toggle("solo", room.solo);
  document.body.classList.toggle("panel-open", room.panelOpen);
  find("#open-panel").ariaExpanded = String(room.panelOpen);
  setText(find("#room-code"), room.code);
  show(find("#lobby"), !board);
  show(find("#stage"), board);
  if (board) renderStage(room, board);
  else renderLobby(room);
  renderForms(room, settings);
  renderPlayers(room);
  renderChat(room.chat);
}

/**
 * Brings up to date only what a tick can change.
 * @param {Room} room
 */
export function renderTick(room) {
  if (room.board) renderStage(room, room.board);
  renderPlayers(room);
}

/**
 * @param {Goodbye} goodbye
 * @param {boolean} solo
 */
function renderFarewell({ code, message }, solo) {
  const { title, retry } = FAREWELLS[solo && code === "closed" ? "soloClosed" : code] ?? {
    title: "Disconnected",
    retry: "Join again",
  };
  setText(find("#farewell-title"), title);
  setText(find("#farewell-text"), message);
  show(find("#rejoin"), retry);
  setText(find("#rejoin"), retry ?? "");
  show(find("#farewell"), true);
  find("#farewell-title").focus();
}
