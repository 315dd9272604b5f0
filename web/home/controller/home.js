import { get } from "../../shared/controller/api.js";
import { preferences } from "../../shared/controller/page.js";
import { syncProfile } from "../../shared/controller/profile.js";
import { headingOf } from "../../shared/model/direction.js";
import { BoardView } from "../../shared/view/board.js";
import { find } from "../../shared/view/dom.js";
import { SKINS } from "../../shared/view/skins.js";
import { reducedMotion } from "../../shared/view/theme.js";
import { DEMO_TICK_MS, Demo } from "../model/demo.js";
import { renderChallenge, renderNextStage, renderWelcome } from "../view/welcome.js";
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

// Without these answers the page is a newcomer's, which works too.
async function greet() {
  renderNextStage(preferences.nextStage);
  const [challenge, online] = await Promise.all([get("/daily"), get("/online"), syncProfile()]);
  const name = preferences.get("name");
  renderNextStage(preferences.nextStage);
  renderChallenge(challenge);
  if (name) renderWelcome(name, online);
}
addEventListener("pageshow", () => greet().catch(() => {}));
