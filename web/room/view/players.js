import { make } from "../../shared/view/build.js";
import { find, instantiate, setText, show, syncList } from "../../shared/view/dom.js";
import { paintPlayer } from "./party.js";
import { describeDeath } from "./words.js";

/** @import { Player } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

const idOf = (/** @type {Player} */ player) => player.id;

/** @param {Room} room */
export function renderPlayers(room) {
  const seats = room.settings?.seats ?? 0;
  const full = room.seated.length >= seats;
  setText(find("#seats"), `${room.seated.length} of ${seats}`);
  show(find("#owner-tools"), room.isOwner);
  show(find("#bot-guest-hint"), !room.host);
  show(find("#bot-rules-hint"), room.settings?.ruleset === "classic" || !room.settings?.turnSeconds);
  show(find("#end-match"), room.board);
  for (const button of document.querySelectorAll("[data-bot], #seat-bot")) button.toggleAttribute("disabled", full);

  syncList(find("#removed"), room.removed, ({ id }) => id, makeRemoval);

  const newRow = () => instantiate("#player-row");
  const newChip = () => instantiate("#player-chip");
  syncList(find("#players"), [...room.players.values()], idOf, newRow, (row, player) => updateRow(row, player, room));
  syncList(find("#standings"), room.seated, idOf, newChip, (chip, player) => {
    identify(chip, player, room);
    setText(find(".wins", HTMLElement, chip), room.meritOf(player.id));
  });
}

/** @param {{name: string}} person */
function makeRemoval({ name }) {
  const undo = make("button", { type: "button", className: "link", ariaLabel: `Let ${name} back in` }, "Undo");
  undo.dataset.action = "readmit";
  return make("li", "", make("bdi", "", name), " was removed. ", undo);
}

/**
 * @param {HTMLElement} row
 * @param {Player} player
 * @param {Room} room
 */
function updateRow(row, player, room) {
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, row);
  identify(row, player, room);
  setText(part(".status"), statusOf(player, room));
  setText(
    part(".wins"),
    room.board?.settings.points ? room.meritOf(player.id) : `${player.wins}/${room.settings?.wins}`,
  );
  show(part(".wins"), room.board && !player.watching);

  const mute = part("[data-action=mute]");
  show(mute, !player.bot && !player.keyboardOf && player.id !== room.you);
  mute.ariaLabel = `Mute ${player.name}`;
  mute.ariaPressed = String(room.chat.muted.has(player.id));
  const remove = part("[data-action=remove]");
  show(remove, room.isOwner && player.id !== room.you && !(player.bot && room.mode === "stage"));
  remove.ariaLabel = `Remove ${player.name}`;
}

/**
 * @param {HTMLElement} item
 * @param {Player} player
 * @param {Room} room
 */
function identify(item, player, room) {
  paintPlayer(find(".emblem", HTMLElement, item), room, player.id);
  setText(find(".name", HTMLElement, item), player.name);
  // Leaders rise to the top, where a long list still shows them.
  item.style.setProperty("--wins", String(room.board ? room.meritOf(player.id) : 0));
  item.classList.toggle("mine", room.isMine(player.id));
  item.classList.toggle("watching", Boolean(player.watching));
  item.classList.toggle("out", Boolean(room.board?.snakeOf(player.id)?.out));
}

/** @param {string} kind */
function describeBot(kind) {
  return kind === "url" ? "someone’s own" : kind.replace(/(.*):(.*)/, "$2 $1");
}

/**
 * @param {Player} player
 * @param {Room} room
 */
function statusOf(player, room) {
  const facts = [];
  if (player.id === room.you) facts.push("You");
  if (player.id === room.owner) facts.push("Owner");
  if (player.bot) facts.push(room.board ? "Bot" : `Bot, ${describeBot(player.bot)}`);
  if (player.keyboardOf && !room.board) facts.push(`On ${room.player(player.keyboardOf).name}’s keyboard`);

  const snake = room.board?.snakeOf(player.id);
  if (player.away) facts.push("Reconnecting…");
  else if (player.watching) facts.push(player.queued ? "Waiting for a seat" : "Watching");
  else if (snake?.out) facts.push(describeDeath(room, snake.out));
  else if (snake)
    facts.push(`Length ${snake.body.length}`, ...(room.board?.showsHealth ? [`Health ${snake.health}`] : []));
  else if (room.board) facts.push("Joins the next round");
  return facts.join(" · ");
}
