// The page that plays a game, live or stored.

import { Replay } from "../model/replay.js";
import { find, setText } from "../view/dom.js";
import { drawReplay, nameTab, renderReplay } from "../view/replay.js";
import { explain, get } from "./api.js";
import { followRecord } from "./record.js";
import { listenToReview } from "./review.js";
import { listenToTransport } from "./transport.js";
import { listenToTurn } from "./turn.js";

/** @import { GameRecord } from "../model/record.js" */
/** @typedef {{replay: Replay, path: string, render: () => void}} Watch What the page's controllers share. */

const path = `/games/${location.pathname.split("/")[2]}`;
// Browsers refuse to rewrite the address much more often than this.
const ADDRESS_MS = 350;
const REJOIN_MS = 2000;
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
  get(path).then(
    ({ status }) => status === "queued" && setText(find("#loading"), "The game is in the queue, and has not begun."),
    () => {}, // the record's own request says what is wrong
  );
  for await (const record of followRecord(path)) {
    replay ??= begin(record);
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

/** @param {GameRecord} record */
function begin(record) {
  const replay = new Replay(record, performance.now());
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
  const usual = [-1, replay.record.header.you ?? 0].includes(replay.seat);
  const search = atStart ? "" : `?turn=${replay.turn}${usual ? "" : `&seat=${replay.seat}`}`;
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
