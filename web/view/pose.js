import { headingOf, OFFSETS } from "../model/direction.js";
import { Spine } from "./spine.js";
import { reducedMotion } from "./theme.js";

/** @import { Snake } from "../model/board.js" */
/** @import { Motion } from "../model/motion.js" */
/** @import { Direction } from "../model/protocol.js" */
/** @import { Skin } from "./skins.js" */
/** @import { Figure } from "./snake.js" */

/**
 * @typedef {object} Role How one snake is to be shown.
 * @property {Skin} skin
 * @property {Direction} gaze
 * @property {string} [label]
 * @property {boolean} [mine] set it apart from the others
 * @property {boolean} [steered] show a turn that it has yet to make
 * @property {boolean} [beacon]
 * @property {boolean} [lingers] keep it on the board though it is out
 */

// A snake that crashes stops this far short of the cell it hit, just touching.
const CRASH_GAP = 0.8;
const VANISH_DELAY_MS = 350;
const VANISH_MS = 300;
const EYE_TURN_MS = 30;

/** @type {WeakMap<Snake, {angle: number, at: number}>} */
const eyes = new WeakMap();

/**
 * Works out how a snake looks in this frame.
 * @param {{turn: number, motion: Motion}} board
 * @param {Snake} snake
 * @param {Role} role
 * @param {number} now
 * @returns {Figure}
 */
export function pose(board, snake, role, now) {
  const crashed = Boolean(snake.out?.cause.endsWith("collision"));
  const lag = Math.max(board.motion.lag(now) - (board.turn - snake.turn), crashed ? CRASH_GAP : 0);
  const vanished = snake.out && !role.lingers ? (now - snake.outSince - VANISH_DELAY_MS) / VANISH_MS : 0;
  const flick = Math.sin(now / 110) * Number((now / 691 + snake.player * 2) % 5 < 1);
  const [dx, dy] = OFFSETS[role.gaze];
  const aim = Math.atan2(dy, dx);
  return {
    spine: new Spine(snake, lag),
    skin: role.skin,
    angle: turnEyes(snake, aim, now),
    signal: role.steered && role.gaze !== headingOf(snake.body, snake.facing) ? aim : undefined,
    girth: 1 - Math.min(Math.max(vanished, 0), 1),
    halo: Boolean(role.mine),
    dazed: snake.out !== undefined && snake.out.cause !== "forfeit",
    tongue: snake.out || reducedMotion() ? 0 : Math.max(flick, 0),
  };
}

/**
 * @param {Snake} snake
 * @param {number} target
 * @param {number} now
 */
function turnEyes(snake, target, now) {
  const was = eyes.get(snake) ?? { angle: target, at: now };
  const remaining = Math.atan2(Math.sin(was.angle - target), Math.cos(was.angle - target));
  const angle = target + remaining * Math.exp((was.at - now) / EYE_TURN_MS);
  eyes.set(snake, { angle, at: now });
  return angle;
}
