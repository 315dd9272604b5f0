// The page that plays a game, live or stored.

import { askHealth, explain, get } from "../../shared/controller/api.js";
import { find, setText } from "../../shared/view/dom.js";
import { Replay } from "../model/replay.js";
import { drawReplay, nameTab, renderReplay } from "../view/replay.js";
import { followRecord } from "./record.js";
import { listenToReview } from "./review.js";
import { listenToTransport } from "./transport.js";
import { listenToTurn, queryOf } from "./turn.js";

/** @import { GameRecord } from "../model/record.js" */
/** @typedef {{replay: Replay, path: string, render: () => void}} Watch What the page's controllers share. */

const path = `/games/${location.pathname.split("/")[2]}`;
// Browsers refuse to rewrite the address much more often than this.
const ADDRESS_MS = 350;
const REJOIN_MS = 2000;
const HEALTH_MS = 500;
const QUEUED_KINDS = ["match", "ladder", "tournament"];

/** @type {Replay | undefined} */
export let replay;
// Thousands of turns may arrive at once, so the page is redrawn by the screen's clock.
let stale = true;
let addressDue = 0;

const address = new URLSearchParams(location.search);
/** @type {number | undefined} the address's turn, until it has arrived */
let awaitedTurn = /^\d+$/.test(address.get("turn") ?? "") ? Number(address.get("turn")) : undefined;

async function load() {
  // If this fails, the record's own request says what is wrong.
  const described = get(path).catch(() => ({}));
  described.then(({ status }) => {
    if (status === "queued") setText(find("#loading"), "The game is in the queue, and has not begun.");
  });
  for await (const record of followRecord(path)) {
    replay ??= begin(record, await described);
    stale = true;
  }
}

/** A queued game that was interrupted begins again, and so does its page. */
async function rejoin() {
  for (let game; !game; await new Promise((resolve) => setTimeout(resolve, REJOIN_MS))) {
    game = await get(path).catch((error) => (error.status === 404 ? {} : undefined));
    if (QUEUED_KINDS.includes(game?.kind) && game.status !== "failed") location.replace(location.pathname);
  }
}

/**
 * The page can still replay once its command has ended, but nothing more.
 * @param {Replay} replay
 */
async function watchCommand(replay) {
  while (await askHealth()) await new Promise((resolve) => setTimeout(resolve, HEALTH_MS));
  replay.offline = stale = true;
}

/**
 * @param {GameRecord} record
 * @param {{mine?: boolean, you?: number, temporary?: boolean}} game
 */
function begin(record, game) {
  const replay = new Replay(record, performance.now());
  replay.showTo(game);
  if (game.temporary) watchCommand(replay);
  nameTab(record.header.players);
  if (address.has("seat")) replay.seat = Number(address.get("seat"));
  const watch = { replay, path, render: () => renderReplay(replay) };
  listenToTransport(watch);
  listenToTurn(watch);
  listenToReview(watch, address.has("review"));
  return replay;
}

/**
 * @param {Replay} replay
 * @param {number} now
 */
function keepAddress(replay, now) {
  const atStart = replay.turn === replay.record.firstTurn && (replay.playing || replay.isPosition);
  const search = atStart ? "" : queryOf(replay);
  if (search === location.search || now < addressDue) return;
  history.replaceState(null, "", location.pathname + search);
  addressDue = now + ADDRESS_MS;
}

function frame() {
  requestAnimationFrame(frame);
  if (!replay) return;
  const now = performance.now();
  if (awaitedTurn === undefined) {
    keepAddress(replay, now);
  } else {
    replay.seek(awaitedTurn, now);
    if (replay.turn >= awaitedTurn || !replay.arriving) awaitedTurn = undefined;
  }
  if (replay.advance(now) || stale) renderReplay(replay);
  stale = false;
  drawReplay(replay, now);
}

requestAnimationFrame(frame);
load()
  .catch((error) => {
    if (replay) replay.lost = true;
    setText(find("#loading"), explain(error));
    stale = true;
  })
  .then(() => {
    if (replay?.lost || replay?.record.end?.stopped) rejoin();
  });
