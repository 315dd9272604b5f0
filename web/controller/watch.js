// The page that plays a game, live or saved, from the routes of the Battlesnake engine.

import { Replay } from "../model/replay.js";
import { find, setText } from "../view/dom.js";
import { drawReplay, renderReplay } from "../view/replay.js";

const gamePath = location.pathname.replace("/watch/", "/games/");

/** @type {Replay | undefined} */
export let replay;
// Thousands of frames may arrive at once, so the page is redrawn by the screen's clock.
let stale = true;

/** @type {Record<string, (replay: Replay, now: number) => void>} */
const ACTIONS = {
  first: (replay, now) => replay.seek(0, now),
  back: (replay, now) => replay.seek(replay.index - 1, now),
  toggle: (replay, now) => replay.toggle(now),
  forward: (replay, now) => replay.seek(replay.index + 1, now),
  last: (replay, now) => replay.seek(replay.frames.length, now),
  slide: (replay, now) => replay.seek(find("#seek", HTMLInputElement).valueAsNumber, now),
  pace: (replay) => {
    replay.speed = Number(find("#speed", HTMLSelectElement).value);
  },
};

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", " ": "toggle", ArrowRight: "forward", End: "last" };

/** @param {string} action */
function act(action) {
  if (!replay) return;
  ACTIONS[action](replay, performance.now());
  renderReplay(replay);
}

for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", () => act(button.getAttribute("data-action") ?? ""));
}
find("#seek").addEventListener("input", () => act("slide"));
find("#speed").addEventListener("change", () => act("pace"));
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const ownKey = target instanceof Element && target.matches(key === " " ? "button, select" : "select");
  if (!KEYS[key] || ownKey || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act(KEYS[key]);
});

/** @param {Replay} replay */
function follow(replay) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${gamePath}/events`);
  socket.addEventListener("message", ({ data }) => {
    const event = JSON.parse(data);
    if (event.Type === "frame") replay.add(event.Data, performance.now());
    if (event.Type === "game_end") Object.assign(replay, { game: event.Data, feed: "whole" });
    stale = true;
  });
  socket.addEventListener("close", () => {
    if (replay.feed === "arriving") replay.feed = "lost";
    if (replay.frames.length === 0) giveUp();
    stale = true;
  });
}

function giveUp() {
  setText(find("#loading"), "The game could not be loaded. Is the command that showed it still running?");
}

function frame() {
  const now = performance.now();
  if (replay) {
    if (replay.advance(now) || stale) renderReplay(replay);
    stale = false;
    drawReplay(replay, now);
  }
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
fetch(gamePath)
  .then((response) => response.json())
  .then(({ Game }) => {
    replay = new Replay(Game);
    follow(replay);
  })
  .catch(giveUp);
