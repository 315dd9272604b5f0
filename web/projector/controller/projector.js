// Shows a tournament game by game. It asks the server only for what the audience has seen.

import { explain, get, Refusal } from "../../shared/controller/api.js";
import { find } from "../../shared/view/dom.js";
import { followRecord } from "../../watch/controller/record.js";
import { Replay } from "../../watch/model/replay.js";
import { Show } from "../model/playlist.js";
import { drawShow, renderShow, renderVersus } from "../view/projector.js";

const INTRO_MS = 2500;
const LAST_LOOK_MS = 1200;
const VERDICT_MS = 3500;
const RETRY_MS = 1000;

const path = `/tournaments/${location.pathname.split("/")[3]}`;
export const show = new Show(Math.max(Math.trunc(Number(new URLSearchParams(location.search).get("shown"))) || 0, 0));
let act = new AbortController();
let skipping = false;

/**
 * @param {() => unknown} condition
 * @param {AbortSignal} signal
 */
async function until(condition, signal) {
  while (!signal.aborted && !condition()) await new Promise(requestAnimationFrame);
  signal.throwIfAborted();
}

/**
 * Waits by the show's clock, or until Skip is pressed.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
async function hold(ms, signal) {
  const end = show.clock + ms;
  await until(() => skipping || show.clock >= end, signal);
}

/**
 * @param {number} games
 * @param {AbortSignal} signal
 */
async function stateAfter(games, signal) {
  const state = await get(`${path}?shown=${games}`);
  signal.throwIfAborted();
  return state;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function playGame(id, signal) {
  /** @type {unknown} */
  let failure;
  const arrive = async () => {
    for await (const record of followRecord(`/games/${id}`, signal)) {
      if (!signal.aborted) show.replay ??= new Replay(record, performance.now());
      if (record.end?.stopped) throw new Error("The game was interrupted, and begins again.");
    }
  };
  arrive().catch((error) => {
    failure = error;
  });
  const untilOrFailure = async (/** @type {() => unknown} */ condition) => {
    await until(() => failure || condition(), signal);
    if (failure) throw failure;
  };

  await untilOrFailure(() => show.replay);
  show.phase = "intro";
  renderShow(show);
  await hold(INTRO_MS, signal);
  show.phase = "game";
  renderShow(show);
  await untilOrFailure(() => {
    if (skipping) show.replay?.seek(Number.POSITIVE_INFINITY, performance.now());
    return show.replay?.atEnd;
  });
  await hold(LAST_LOOK_MS, signal);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether there was a game to show
 */
async function presentNext(signal) {
  history.replaceState(null, "", show.shown ? `?shown=${show.shown}` : location.pathname);
  show.lineUp(await stateAfter(show.shown, signal));
  renderShow(show);
  const next = show.state?.next;
  if (!next?.game && !next?.walkover) return false;

  skipping = false;
  try {
    if (next.game) await playGame(next.game, signal);
  } catch (error) {
    // A record that has been deleted still has its result.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  if (!show.replay) {
    show.phase = "intro";
    renderShow(show);
    await hold(1, signal);
  }
  skipping = false;
  show.conclude(await stateAfter(show.shown + 1, signal));
  renderShow(show);
  await hold(VERDICT_MS, signal);
  show.shown++;
  return true;
}

/** @param {AbortSignal} signal */
async function present(signal) {
  while (!signal.aborted) {
    const game = new AbortController();
    try {
      if (await presentNext(AbortSignal.any([signal, game.signal]))) continue;
      if (show.phase === "over") return;
    } catch (error) {
      if (signal.aborted) return;
      show.trouble = explain(error);
      renderShow(show);
    } finally {
      game.abort();
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @type {Record<string, () => void>} */
const actions = {
  toggle() {
    show.playing = !show.playing;
    renderShow(show);
  },
  skip() {
    skipping = true;
  },
  back() {
    const played = show.state?.matches.reduce((sum, { games }) => sum + games.length, 0) ?? 0;
    if (show.phase !== "verdict") show.shown = Math.max(Math.min(show.shown, played) - 1, 0);
    act.abort();
    act = new AbortController();
    present(act.signal);
  },
  full() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.();
  },
};

/** @type {Record<string, string>} */
const KEYS = { " ": "toggle", ArrowRight: "skip", PageDown: "skip", ArrowLeft: "back", PageUp: "back", f: "full" };

for (const [name, action] of Object.entries(actions)) {
  const button = find(`#${name}`);
  button.addEventListener("click", action);
  // A clicked button would take the next Space for itself.
  button.addEventListener("mousedown", (event) => event.preventDefault());
}
const speed = find("#speed", HTMLSelectElement);
speed.addEventListener("change", () => {
  show.speed = Number(speed.value);
  speed.blur();
});
addEventListener("keydown", (event) => {
  const isControl = event.target instanceof Element && event.target.matches("select, button");
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || (isControl && event.key === " ")) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});
find("#name", HTMLAnchorElement).href = `/league${path}`;

let lastFrame = performance.now();
function frame() {
  requestAnimationFrame(frame);
  const now = performance.now();
  // A hidden tab gets no frames, and its show waits for it.
  if (show.advance(Math.min(now - lastFrame, 250), now)) renderVersus(show);
  lastFrame = now;
  drawShow(show, now);
}
requestAnimationFrame(frame);
present(act.signal);
