import { find } from "../view/dom.js";

/** @import { Direction, Move } from "../model/protocol.js" */

const SWIPE_PIXELS = 20;

/**
 * Steers by swipes anywhere on the stage, and by the turn buttons. The stage's
 * touch-action, in the style sheet, is what keeps a swipe from scrolling.
 * @param {(move: Move) => void} steer
 */
export function listenToTouch(steer) {
  const stage = find("#stage");
  /** @type {{pointer: number, x: number, y: number, last?: Direction} | undefined} */
  let swipe;

  stage.addEventListener("pointerdown", (event) => {
    const move = buttonMove(event);
    // A button acts as it is touched: waiting for the click would cost a tick.
    if (move) steer(move);
    else if (!(event.target instanceof Element && event.target.closest("#boost")))
      swipe = { pointer: event.pointerId, x: event.clientX, y: event.clientY };
  });
  stage.addEventListener("click", (event) => {
    const move = buttonMove(event);
    const byKeyboard = event.detail === 0;
    if (move && byKeyboard) steer(move);
  });

  // One stroke can turn several times without lifting the finger.
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (swipe?.pointer !== pointerId) return;
    const [dx, dy] = [clientX - swipe.x, clientY - swipe.y];
    if (Math.max(Math.abs(dx), Math.abs(dy)) < SWIPE_PIXELS) return;
    const [across, along] = /** @type {Direction[]} */ ([dx > 0 ? "e" : "w", dy > 0 ? "s" : "n"]);
    const direction = Math.abs(dx) > Math.abs(dy) ? across : along;
    if (direction !== swipe.last) steer(direction);
    swipe = { pointer: pointerId, x: clientX, y: clientY, last: direction };
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ pointerId }) => {
      if (swipe?.pointer === pointerId) swipe = undefined;
    });
  }
}

/** @param {Event} event */
function buttonMove({ target }) {
  const button = target instanceof Element ? target.closest("[data-steer]") : null;
  return /** @type {Move | undefined} */ (button?.getAttribute("data-steer"));
}
