// The page of puzzles.

import { explain, get, post } from "../../shared/controller/api.js";
import { LEFT_HAND, RIGHT_HAND } from "../../shared/controller/keys.js";
import { preferences } from "../../shared/controller/page.js";
import { cue } from "../../shared/controller/sound.js";
import { listenToTouch } from "../../shared/controller/touch.js";
import { resolve } from "../../shared/model/direction.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { Puzzle } from "../model/puzzle.js";
import { drawPuzzle, renderPuzzle } from "../view/puzzle.js";

/** @import { Move } from "../../shared/model/protocol.js" */
/** @import { MoveName } from "../../watch/model/review.js" */

/** @type {Puzzle | undefined} */
export let puzzle;
let ratingBefore = 0;
const canvas = find("#board");
const wear = preferences.get("wear");

// Quick keys are played in their order, each on the board that the last one led to.
let pending = Promise.resolve();
/** @param {(puzzle: Puzzle) => unknown} action */
function inTurn(action) {
  pending = pending.then(async () => {
    if (!puzzle) return;
    try {
      await action(puzzle);
    } catch (error) {
      toast(explain(error));
    }
    renderPuzzle(puzzle, ratingBefore);
  });
}

/** @param {string} id */
async function open(id) {
  puzzle = new Puzzle(await get(`/puzzles/${id}`));
  ratingBefore = puzzle.you.rating;
  history.replaceState(null, "", `/puzzles/${puzzle.data.id}`);
  renderPuzzle(puzzle, ratingBefore);
}

/**
 * @param {Puzzle} tried
 * @param {MoveName[] | undefined} moves
 * @param {"hint" | "solution"} [help]
 */
async function ask(tried, moves, help) {
  if (moves && tried.takesMoves) tried.take(moves, await post(`/puzzles/${tried.data.id}/tries`, { moves, help }));
}

/** @param {Puzzle} tried */
function restart({ data, you }) {
  puzzle = new Puzzle({ ...data, you });
  return puzzle;
}

/** @param {Move} move */
function steer(move) {
  inTurn((tried) => ask(tried, tried.movesWith(resolve(move, tried.ways[0]))));
}

/** @type {Record<string, (puzzle: Puzzle) => unknown>} */
const buttons = {
  hint: (tried) => ask(tried, tried.moves, "hint"),
  solution: (tried) =>
    tried.status === "wrong" ? ask(restart(tried), [], "solution") : ask(tried, tried.moves, "solution"),
  retry: restart,
  next: ({ takesMoves }) => takesMoves || open("next"),
};
for (const [id, action] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", () => inTurn(action));

addEventListener("keydown", (event) => {
  const move = RIGHT_HAND[event.code] ?? LEFT_HAND[event.code];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) steer(move);
});
// A swipe with a mouse ends in a click too.
let swiped = false;
canvas.addEventListener("pointerdown", () => {
  swiped = false;
});
listenToTouch((move) => {
  if (!swiped) steer(move);
  swiped = true;
});
canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const cell = canvas.clientWidth / (puzzle?.data.size ?? 1);
  const way = puzzle?.wayTo([Math.floor(offsetX / cell), Math.floor(offsetY / cell)]);
  if (way && !swiped) steer(way);
});

function frame() {
  requestAnimationFrame(frame);
  if (!puzzle) return;
  const now = performance.now();
  if (puzzle.advance(now)) {
    renderPuzzle(puzzle, ratingBefore);
    if (puzzle.status === "solved" && !puzzle.revealed) cue("win");
    if (puzzle.status !== "playing") find(".help .primary").focus({ preventScroll: true });
  }
  drawPuzzle(puzzle, wear, now);
}

requestAnimationFrame(frame);
open(location.pathname.split("/")[2] || "next").catch((error) => {
  setText(find("#trouble-text"), explain(error));
  show(find("#trouble"), true);
});
