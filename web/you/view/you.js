import { make, refill } from "../../shared/view/build.js";
import { find, setText, show, syncList } from "../../shared/view/dom.js";
import { describeTable, makeScoreRow, timeIn } from "../../shared/view/scores.js";
import { SKINS } from "../../shared/view/skins.js";
import { drawSnake } from "../../shared/view/snake.js";
import { Spine } from "../../shared/view/spine.js";
import { makeSwatches } from "../../shared/view/swatches.js";
import { palette } from "../../shared/view/theme.js";
import { asSentence } from "../../shared/view/words.js";

/** @import { Best, Profile } from "../../shared/model/player.js" */

const BESTS_SHOWN = 8;
const STARS_A_STAGE = 3;

const colors = find("#colors");
colors.append(...makeSwatches("color"));

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} color
 * @param {string} wear
 */
function drawPortrait(canvas, color, wear) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const cell = canvas.width / 2.2;
  const spine = new Spine(
    {
      body: [
        [1, 0],
        [0, 0],
      ],
      trail: [],
    },
    0,
  );
  pen.reset();
  pen.setTransform(cell, 0, 0, cell, -0.05 * cell, 0.85 * cell);
  drawSnake(
    pen,
    { spine, skin: SKINS[color], wear, angle: 0, girth: 1, halo: false, dazed: false, tongue: 0 },
    palette(),
  );
}

/** @param {Best} best */
function bestRow(best) {
  const { settings, goal, points, ticks = 0 } = best;
  const what = goal ? `To ${goal === "full" ? "a full board" : goal}: ` : "";
  const name = asSentence(what + describeTable(settings));
  return makeScoreRow({ ...best, name, mine: false }, goal ? timeIn(ticks, settings) : points);
}

/** @param {Profile} profile */
export function renderProfile({ name, color, wear, stars, streak, puzzleRating, wardrobe, bests, times, bots }) {
  show(find("#you"), true);
  find("#name", HTMLInputElement).value = name;
  find(`[value="${color}"]`, HTMLInputElement, colors).checked = true;
  drawPortrait(find("#portrait", HTMLCanvasElement), color, wear);
  setText(find("#stars"), Object.values(stars).flat().filter(Boolean).length);
  setText(find("#all-stars"), STARS_A_STAGE * Number(find("#all-stars").dataset.stages));
  setText(find("#streak"), streak);
  setText(find("#puzzle-rating"), puzzleRating ?? "–");

  syncList(
    find("#wardrobe"),
    wardrobe,
    (item) => wardrobe.indexOf(item),
    ({ id, name, feat }) =>
      make(
        "button",
        { type: "button", value: id },
        make("canvas", { width: 180, height: 180 }),
        name,
        make("small", "", feat),
      ),
    (button, { id, earned }) => {
      Object.assign(button, { disabled: !earned, ariaPressed: String(id === wear) });
      drawPortrait(find("canvas", HTMLCanvasElement, button), color, id);
    },
  );
  refill(find("#bests"), ...[...bests.slice(0, BESTS_SHOWN), ...times.slice(0, BESTS_SHOWN)].map(bestRow));
  show(find("#bots-card"), bots.length);
  refill(
    find("#bots"),
    ...bots.map((bot) => make("li", "", make("a", { href: `/league/bots/${bot.id}` }, make("bdi", "", bot.name)))),
  );
}

/**
 * @param {string} link
 * @param {string} picture the address of its QR code
 */
export function renderLink(link, picture) {
  find("#link", HTMLInputElement).value = link;
  find("#qr", HTMLImageElement).src = picture;
  show(find("#secret"), true);
  show(find("#show-link"), false);
}
