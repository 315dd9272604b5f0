import { headingOf } from "../../shared/model/direction.js";
import { BoardView } from "../../shared/view/board.js";
import { find } from "../../shared/view/dom.js";
import { SKINS } from "../../shared/view/skins.js";
import { reducedMotion } from "../../shared/view/theme.js";
import { DEMO_TICK_MS, Demo } from "../model/demo.js";
import "../../shared/controller/open-game.js";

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
