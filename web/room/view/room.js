import { renderChat } from "../../shared/view/chat.js";
import { renderConnection } from "../../shared/view/connection.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { renderForms } from "./forms.js";
import { renderLobby } from "./lobby.js";
import { renderParty } from "./party.js";
import { renderPlayers } from "./players.js";
import { renderRun } from "./run.js";
import { renderStage } from "./stage.js";
import { renderStages } from "./stages.js";

/** @import { Room } from "../model/room.js" */

/**
 * Brings the whole page up to date, apart from the canvas.
 * @param {Room} room
 */
export function renderRoom(room) {
  const { settings, board } = room;
  const entered = !renderConnection(room.connection, room.goodbye, room.alone) && settings;
  show(find("#play"), entered);
  show(find("#room-code"), entered && !room.alone);
  show(find("#tv-switch"), entered && room.mode === "party");
  document.body.dataset.screen = board && entered ? "game" : "menu";
  if (!entered) return;

  /** @type {Record<string, string>} */
  const titles = { solo: "Solo", daily: "Daily challenge", stage: `Stage ${settings.stage}` };
  document.title = `${titles[room.mode] ?? `Room ${room.code}`} · Coil`;
  document.body.dataset.mode = room.mode;
  document.body.classList.toggle("solo", room.alone);
  document.body.classList.toggle("panel-open", room.panelOpen);
  find("#open-panel").ariaExpanded = String(room.panelOpen);
  setText(find("#room-code .whole"), room.code);
  show(find("#lobby"), !board);
  show(find("#stage"), board);
  if (board) renderStage(room, board);
  else renderLobby(room);
  renderForms(room, settings);
  renderPlayers(room);
  renderStages(room);
  renderRun(room);
  renderParty(room);
  show(find("#last-replay"), room.lastGame);
  find("#last-replay", HTMLAnchorElement).href = `/watch/${room.lastGame}`;
  renderChat(room.chat);
}

/**
 * Brings up to date only what a tick can change.
 * @param {Room} room
 */
export function renderTick(room) {
  if (room.board) renderStage(room, room.board);
  renderPlayers(room);
  renderParty(room);
}
