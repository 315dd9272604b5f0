import { DEMO_TICK_MS, Demo } from "../model/demo.js";
import { headingOf } from "../model/direction.js";
import { BoardView } from "../view/board.js";
import { find } from "../view/dom.js";
import { SKINS } from "../view/skins.js";
import { reducedMotion } from "../view/theme.js";
import "./open-game.js";

const demo = new Demo();
const view = new BoardView(find("#demo", HTMLCanvasElement));
let due = 0;

/** @param {number} now */
function frame(now) {
  if (now >= due && !reducedMotion()) {
    demo.advance(now);
    due = Math.max(due + DEMO_TICK_MS, now + DEMO_TICK_MS / 2);
  }
  view.draw(demo.board, (snake) => ({ skin: SKINS[snake.player], gaze: headingOf(snake.body) }), now);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
