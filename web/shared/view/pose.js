import { headingOf, OFFSETS } from "../model/direction.js";
import { Spine } from "./spine.js";
import { reducedMotion } from "./theme.js";

/** @import { Snake } from "../model/board.js" */
/** @import { Guess } from "../model/prediction.js" */
/** @import { Motion } from "../model/motion.js" */
/** @import { Direction, Props } from "../model/protocol.js" */
/** @import { Skin } from "./skins.js" */
/** @import { Figure } from "./snake.js" */

/**
 * @typedef {object} Role How one snake is to be shown.
 * @property {Skin} skin
 * @property {Direction} gaze
 * @property {string} [label]
 * @property {string} [wear]
 * @property {boolean} [mine] set it apart from the others
 * @property {boolean} [steered] show a turn that it has yet to make
 * @property {Guess} [guess] show it ahead of the server
 * @property {boolean} [beacon]
 * @property {boolean} [crowned]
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
 * @param {{turn: number, motion: Motion, props?: Props}} board
 * @param {Snake} snake
 * @param {Role} role
 * @param {number} now
 * @returns {Figure}
 */
export function pose(board, snake, role, now) {
  const { shown, lag } = place(board, snake, role.guess, now);
  const vanished = snake.out && !role.lingers ? (now - snake.outSince - VANISH_DELAY_MS) / VANISH_MS : 0;
  const flick = Math.sin(now / 110) * Number((now / 691 + snake.player * 2) % 5 < 1);
  const [dx, dy] = OFFSETS[role.gaze];
  const aim = Math.atan2(dy, dx);
  return {
    spine: new Spine(shown, lag, board.props?.portals),
    skin: role.skin,
    wear: role.crowned ? undefined : role.wear,
    angle: turnEyes(snake, aim, now),
    signal: role.steered && role.gaze !== headingOf(shown.body, snake.facing) ? aim : undefined,
    girth: 1 - Math.min(Math.max(vanished, 0), 1),
    halo: Boolean(role.mine),
    dazed: snake.out ? snake.out.cause !== "forfeit" : board.turn < (snake.numbUntil ?? 0),
    tongue: snake.out || reducedMotion() ? 0 : Math.max(flick, 0),
  };
}

/**
 * Moves a snake along the guess until the picture is within its last step.
 * @param {{turn: number, motion: Motion}} board
 * @param {Snake} snake
 * @param {Guess | undefined} guess
 * @param {number} now
 */
function place(board, snake, guess, now) {
  const { lead = 0, cells = [], blocked = false } = guess ?? {};
  const behind = (board.motion.lag(now) - (board.turn - snake.turn) - lead) * (snake.pace ?? 1);
  const steps = Math.min(Math.max(Math.ceil(-behind), 0), cells.length);
  const touches = snake.out?.cause.endsWith("collision") || (blocked && steps === cells.length);
  const lag = Math.max(behind + steps, touches ? CRASH_GAP : 0);
  if (steps === 0) return { shown: snake, lag };
  const line = [...cells.slice(0, steps).reverse(), ...snake.body, ...snake.trail];
  return { shown: { ...snake, body: line.slice(0, snake.body.length), trail: line.slice(snake.body.length) }, lag };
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
