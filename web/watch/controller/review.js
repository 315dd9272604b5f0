import { explain, get, post } from "../../shared/controller/api.js";
import { find } from "../../shared/view/dom.js";

/** @import { MoveName } from "../model/review.js" */
/** @import { Watch } from "./watch.js" */

const POLL_MS = 300;

// On a phone the words are below the board, and the list is below both.
const showBoard = () => find(".screen").scrollIntoView({ block: "start" });

/**
 * @param {Watch} watch
 * @param {boolean} atOnce whether to start the review unasked
 */
export function listenToReview({ replay, path, render }, atOnce) {
  const { review } = replay;

  /** @param {typeof get} ask the request that starts it, or that only looks */
  async function follow(ask) {
    review.update(await ask(`${path}/review`).catch((error) => ({ status: "failed", error: explain(error) })));
    render();
    if (!review.busy) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await follow(get);
  }
  const firstLook = follow(get);

  async function start() {
    await firstLook;
    review.update({ status: "queued" });
    render();
    await follow(post);
    replay.goTo(review.turningPoint(replay.ownSeat), performance.now());
    render();
    if (!replay.moment) return;
    find("#moment-title").focus({ preventScroll: true });
    showBoard();
  }
  if (atOnce) start();
  find("#start-review").addEventListener("click", start);
  find("#moments").addEventListener("click", ({ target }) => {
    const key = target instanceof Element ? target.closest("[data-key]")?.getAttribute("data-key") : null;
    if (key) replay.goTo(review.moments[Number(key)], performance.now());
    render();
    showBoard();
  });
  /** @param {MoveName} [move] */
  function answer(move) {
    if (replay.moment) review.answer(replay.moment, move);
    render();
    if (!replay.quizzing) find("#moment-title").focus({ preventScroll: true });
  }
  find("#quiz").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) answer(/** @type {MoveName} */ (target.value) || undefined);
  });
  // While the question has the focus, the arrows answer it, and do not step.
  find("#moment").addEventListener("keydown", (event) => {
    if (!replay.quizzing || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation();
    answer(/** @type {MoveName} */ (event.key.slice("Arrow".length).toLowerCase()));
  });
  find("#lines").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) review.line = target.value === "better" ? "better" : "played";
    render();
  });

  const graph = find("#graph");
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    graph.addEventListener(type, ({ clientX, buttons }) => {
      if (buttons !== 1) return;
      const { left, width } = graph.getBoundingClientRect();
      const { firstTurn, lastTurn } = replay.record;
      const turnsAPixel = (lastTurn - firstTurn) / width;
      const turn = firstTurn + (clientX - left) * turnsAPixel;
      // A moment's dot is wider than its turn.
      const near = type === "pointerdown" ? review.nearest(turn, 8 * turnsAPixel) : undefined;
      replay.goTo(near ?? { turn: Math.round(turn), seat: replay.seat }, performance.now());
      render();
    });
  }
}
