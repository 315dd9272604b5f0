// What only a party shows: the TV's side of the screen, a controller, the podium and the awards.

import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { paintEmblem, skinOf, TEAMS } from "../../shared/view/skins.js";
import { showQR } from "./lobby.js";

/** @import { Room } from "../model/room.js" */

/** @type {Record<string, string>} */
const AWARDS = {
  kills: "Most kills",
  apples: "Most apples",
  walls: "Most walls hit",
  bites: "Most tails bitten",
  bumps: "Most bumps",
};

/**
 * @param {HTMLElement} element
 * @param {Room} room
 * @param {number} id
 */
export function paintPlayer(element, room, id) {
  const { color } = room.player(id);
  paintEmblem(element, color, skinOf(color, room.teamOf(id)));
  return element;
}

/**
 * @param {Room} room
 * @param {number} id
 */
function makeName(room, id) {
  return make("bdi", "name", room.player(id).name);
}

/**
 * @param {Room} room
 * @param {{player: number}} snake
 */
function makeScore(room, { player }) {
  const emblem = paintPlayer(make("span", ""), room, player);
  return make("li", "", emblem, makeName(room, player), make("b", "", room.meritOf(player)));
}

/** @param {Room} room */
export function describeTeams({ board, teamPoints }) {
  return board?.settings.teams ? TEAMS.map((name, team) => `${name} ${teamPoints[team]}`).join(" · ") : "";
}

/** @param {Room} room */
export function renderParty(room) {
  const { classList } = document.body;
  classList.toggle("tv", room.tv);
  classList.toggle("controller", room.controller);
  classList.toggle("spurt", room.spurt);
  find("#tv-switch").ariaPressed = String(room.tv);
  find("#controller", HTMLInputElement).checked = room.controller;
  if (room.controller) paintPlayer(find("#pad-emblem"), room, room.you);
  show(find("#tv-side"), room.tv && room.board);
  if (!room.tv || !room.board) return;

  showQR(find("#tv-qr", HTMLImageElement), room);
  setText(find("#tv-code"), `${room.code.slice(0, 5)} ${room.code.slice(5)}`);
  setText(find("#tv-clock"), `${find("#time").textContent}${room.spurt ? " · Double points" : ""}`);
  setText(find("#tv-teams"), describeTeams(room));
  refill(find("#tv-scores"), ...room.ranking.map((snake) => makeScore(room, snake)));
  refill(
    find("#feed"),
    ...room.feed.map(({ killer, victim }) => make("li", "", makeName(room, killer), " got ", makeName(room, victim))),
  );
}

/** @param {Room} room */
export function makePodium(room) {
  const merits = room.ranking.map(({ player }) => room.meritOf(player));
  return room.ranking.slice(0, 3).map((snake, index) => {
    const step = makeScore(room, snake);
    step.dataset.place = String(1 + merits.indexOf(merits[index])); // those who tie stand level
    return step;
  });
}

/** @param {Room} room */
export function makeAwards(room) {
  return (room.phase.awards ?? []).map((award) =>
    make(
      "li",
      "",
      make("span", "", `${AWARDS[award.for] ?? award.for} (${award.count})`),
      makeName(room, award.player),
    ),
  );
}
