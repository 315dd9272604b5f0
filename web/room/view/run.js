// Shows what a solo game or a daily challenge is measured against.

import { headingOf } from "../../shared/model/direction.js";
import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { pose } from "../../shared/view/pose.js";
import { MEDALS, makeScoreRow } from "../../shared/view/scores.js";
import { SKINS } from "../../shared/view/skins.js";
import { drawSnake } from "../../shared/view/snake.js";
import { palette } from "../../shared/view/theme.js";
import { countOf, formatSplit, listOf } from "../../shared/view/words.js";

/** @import { Ghost } from "../model/ghost.js" */
/** @import { Room } from "../model/room.js" */
/** @import { Run } from "../model/run.js" */

const GHOST_SKIN = { ...SKINS[13], mark: "" };

/**
 * The settings have each twist's picture and help.
 * @param {string} twist
 */
function choiceOf(twist) {
  return find(`.twists label:has([value=${twist}])`);
}

/**
 * @param {string[]} [twists]
 * @param {string} [between]
 */
export function explainTwists(twists = [], between = " ") {
  return twists.map((twist) => find("small", HTMLElement, choiceOf(twist)).textContent).join(between);
}

/** @param {Run["splits"][number]} split */
export function describeSplit({ goal, ms, gainMs }) {
  const gain = gainMs === undefined ? "" : ` (${gainMs > 0 ? "−" : "+"}${formatSplit(Math.abs(gainMs))})`;
  return `${goal === "full" ? "A full board" : goal} in ${formatSplit(ms)}${gain}`;
}

/**
 * @param {Ghost | undefined} ghost
 * @param {number} score
 */
export function describeRace(ghost, score) {
  if (!ghost) return "";
  const lead = score - ghost.finalScore;
  if (lead === 0) return "Level with the ghost.";
  return lead > 0 ? `You beat the ghost by ${lead}!` : `The ghost got ${ghost.finalScore}.`;
}

/** @param {Run} run */
export function describeTry({ challenge, triesLeft = 0 }) {
  if (!challenge) return "Today’s challenge";
  return triesLeft > 0 ? `Try ${challenge.tries - triesLeft + 1} of ${challenge.tries}` : "Practice";
}

/**
 * Shows what changes with each turn.
 * @param {Room} room
 */
export function renderRivals({ run, board }) {
  const { ghost, challenge } = run;
  show(find("#ghost-box"), ghost);
  setText(find("#ghost"), ghost?.score ?? "");
  show(find("#medal-box"), challenge);
  const next = Math.min(run.medalFor(board?.snakes[0].score ?? 0), MEDALS.length - 1);
  setText(find("#medal-label"), MEDALS[next].name);
  setText(find("#medal"), challenge?.medals[next] ?? "");
}

/** @param {Room} room */
export function renderRun({ run, solo, phase, saved, board }) {
  const { challenge, rivals, ghost, triesLeft = 0 } = run;
  const [own, leader] = [rivals.own, rivals.leader].map((game) => game && game !== ghost?.id);
  show(find("#races"), solo && phase.name === "over");
  show(find("#race-none"), ghost);
  show(find("#race-own"), own);
  show(find("#race-leader"), leader);
  show(find("#share-run"), challenge ? challenge.mine?.points : saved.game && board?.snakes[0].score);
  setText(find("#share-run"), challenge ? "Copy result" : "Dare a friend");
  setText(find("#more-of-run"), challenge ? "Today’s table" : "Twists");

  show(find("#daily"), challenge);
  if (!challenge) return;
  const streak = challenge.streak > 0 ? ` Your streak is ${countOf(challenge.streak, "day")}.` : "";
  const tries = triesLeft === 1 ? "1 ranked try" : `${triesLeft || "No"} ranked tries`;
  setText(find("#daily-status"), `${tries} left today.${streak}`);
  const pictured = (/** @type {string} */ twist) =>
    make(
      "div",
      "",
      ...[...choiceOf(twist).querySelectorAll(":scope > :not(input)")].map((part) => part.cloneNode(true)),
    );
  refill(find("#daily-twists"), ...challenge.twists.map(pictured));
  const medals = MEDALS.map(({ name, sign }, i) =>
    make(
      "li",
      i < (challenge.mine?.medal ?? 0) ? "earned" : "",
      `${sign} ${name} `,
      make("b", "", challenge.medals[i]),
    ),
  );
  refill(find("#medals"), ...medals);
  refill(find("#daily-table"), ...challenge.table.map((score) => makeScoreRow(score, score.points, "daily")));
}

/**
 * Its link lets a friend race the run.
 * @param {Room} room
 */
export function lineToShare({ run: { challenge }, link, saved, board }) {
  const { origin } = new URL(link);
  if (!challenge?.mine)
    return `I scored ${board?.snakes[0].score} in Coil. Race my ghost: ${origin}/play/solo?ghost=${saved.game}`;
  const { day, twists, mine, streak } = challenge;
  const result = [MEDALS[mine.medal - 1]?.sign, countOf(mine.points, "apple"), streak > 1 && `· 🔥 ${streak} days`];
  const address = `${origin}/play/daily${mine.game ? `?ghost=${mine.game}` : ""}`;
  return `Coil ${day}, ${listOf(twists)}: ${result.filter(Boolean).join(" ")} ${address}`;
}

/** @type {CanvasRenderingContext2D | undefined} */
let layer;

/**
 * It is drawn apart and laid on faintly, or its own parts would show through each other.
 * @param {CanvasRenderingContext2D} pen in cells
 * @param {Ghost} ghost
 * @param {number} now
 */
export function drawGhost(pen, { board }, now) {
  const [snake] = board.snakes;
  const figure = pose(board, snake, { skin: GHOST_SKIN, gaze: headingOf(snake.body) }, now);
  const { width, height } = pen.canvas;
  layer ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  if (layer.canvas.width !== width || layer.canvas.height !== height) Object.assign(layer.canvas, { width, height });
  layer.resetTransform();
  layer.clearRect(0, 0, width, height);
  for (const shift of board.settings.wrap ? figure.spine.shifts(board.width, board.height) : [[0, 0]]) {
    layer.setTransform(pen.getTransform().translate(...shift));
    drawSnake(layer, figure, palette());
  }
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = 0.42;
  pen.drawImage(layer.canvas, 0, 0);
  pen.restore();
}
