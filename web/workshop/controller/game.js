// Stepping through a game, and opening its review.

import { explain, request } from "../../shared/controller/api.js";
import { find } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { GameRecord } from "../../watch/model/record.js";
import { Replay } from "../../watch/model/replay.js";
import { drawGame, renderGame } from "../view/game.js";

/** @import { MoveName } from "../../watch/model/review.js" */
/** @import { Run } from "../model/workshop.js" */

/** @type {import("../view/game.js").Shown | undefined} */
export let shown;

/** @param {Run} run */
export function recordOf({ record: text }) {
  if (!text) return undefined;
  const [header, ...lines] = text.trim().split("\n");
  const record = new GameRecord(JSON.parse(header));
  for (const line of lines) record.add(JSON.parse(line));
  return record;
}

/**
 * @param {Run} run
 * @param {MoveName} [wrongMove]
 */
export function showRun(run, wrongMove) {
  const [record, now] = [recordOf(run), performance.now()];
  const replay = record && new Replay(record, now);
  if (run.problem) replay?.seek(run.turns, now);
  shown = { run, replay, wrongMove };
  renderGame(shown);
}

/**
 * Opens a page in another tab. That is made first, while the click still allows it.
 * @param {() => Promise<string>} findLink
 */
export async function openApart(findLink) {
  const tab = open();
  try {
    (tab ?? window).location.assign(await findLink());
  } catch (error) {
    tab?.close();
    toast(explain(error));
  }
}

/** @param {Run} run which is stored only now */
export function openReview({ record }) {
  return openApart(async () => {
    const { id } = await (await request("/imports?name=workshop", { method: "POST", body: record })).json();
    return `${location.origin}/watch/${id}?review`;
  });
}

/**
 * @param {string} selector
 * @param {string} type of event
 * @param {(replay: Replay, now: number) => void} act
 */
function control(selector, type, act) {
  find(selector).addEventListener(type, () => {
    if (shown?.replay) act(shown.replay, performance.now());
    if (shown) renderGame(shown);
  });
}

control("#back", "click", (replay, now) => replay.seek(replay.turn - 1, now));
control("#forward", "click", (replay, now) => replay.seek(replay.turn + 1, now));
control("#toggle", "click", (replay, now) => replay.toggle(now));
control("#seek", "input", (replay, now) => replay.seek(find("#seek", HTMLInputElement).valueAsNumber, now));
control("#turn", "change", (replay, now) => replay.seek(replay.turn, now));
control("#review", "click", () => shown && openReview(shown.run));

function frame() {
  requestAnimationFrame(frame);
  if (!shown) return;
  const now = performance.now();
  if (shown.replay?.advance(now)) renderGame(shown);
  drawGame(shown, now);
}
requestAnimationFrame(frame);
