/** @import { Cell, Direction, Move } from "./protocol.js" */

/** @type {Direction[]} */
const CLOCKWISE = ["n", "e", "s", "w"];

/** @type {Record<Direction, Cell>} */
export const OFFSETS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

/**
 * The direction that a move means to a snake with that heading.
 * @param {Move | "backward"} move
 * @param {Direction} heading
 * @returns {Direction}
 */
export function resolve(move, heading) {
  const quarters = ["forward", "right", "backward", "left"].indexOf(move);
  return quarters < 0 ? /** @type {Direction} */ (move) : CLOCKWISE[(CLOCKWISE.indexOf(heading) + quarters) % 4];
}

/**
 * The step between neighbouring cells, which may lie across a wrapped edge.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell}
 */
export function stepBetween(from, to) {
  const shortWay = (/** @type {number} */ gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  return [shortWay(to[0] - from[0]), shortWay(to[1] - from[1])];
}

/**
 * @param {Cell[]} body
 * @param {Direction} [facing] for a snake that is coiled on one cell
 * @returns {Direction}
 */
export function headingOf([head, neck = head], facing = "n") {
  const step = stepBetween(neck, head);
  return CLOCKWISE.find((direction) => sameCell(OFFSETS[direction], step)) ?? facing;
}

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export function sameCell(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/**
 * Reads a move as ticks and records spell it: a direction, as a capital if the snake grew by it.
 * @param {string} [letter]
 * @returns {{direction: Direction, grew: boolean} | undefined} nothing for a snake that made no move
 */
export function readMove(letter = "-") {
  const direction = CLOCKWISE.find((known) => known === letter.toLowerCase());
  return direction && { direction, grew: direction !== letter };
}

/**
 * The cell next to one.
 * @param {Cell} cell
 * @param {Direction} direction
 * @param {{width: number, height: number}} [wrapped] the board, if its edges wrap
 * @returns {Cell}
 */
export function step([x, y], direction, wrapped) {
  const [dx, dy] = OFFSETS[direction];
  if (!wrapped) return [x + dx, y + dy];
  return [(x + dx + wrapped.width) % wrapped.width, (y + dy + wrapped.height) % wrapped.height];
}
