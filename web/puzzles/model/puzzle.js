import { Board } from "../../shared/model/board.js";
import { headingOf, resolve, sameCell, step } from "../../shared/model/direction.js";
import { MOVE_NAMES } from "../../watch/model/review.js";

/** @import { Cell, Direction } from "../../shared/model/protocol.js" */
/** @import { MoveName } from "../../watch/model/review.js" */

/** @typedef {{snakes: {body: Cell[], out?: string}[], food: Cell[]}} Position */
/** @typedef {{rating: number, solved: number}} Solver */
/** @typedef {{id: string, moves: number, rating: number, size: number, start: Position, you: Solver}} PuzzleData */
/** @typedef {{status: "playing" | "solved" | "wrong", positions: Position[], hint?: MoveName, you: Solver}} Answer */

const GLIDE_MS = 180;
const SOLUTION_STEP_MS = 650;

/** One go at a puzzle. The server judges it, and plays the rival. */
export class Puzzle {
  /** @type {MoveName[]} */
  moves = [];
  /** @type {MoveName | undefined} */
  hint;
  /** Whether the solution was asked for. */
  revealed = false;
  /** @type {Answer["status"]} */
  #status = "playing";
  /** @type {Position[]} */
  #positions = [];
  #due = 0;

  /** @param {PuzzleData} data */
  constructor(data) {
    this.data = data;
    this.you = data.you;
    this.board = this.#boardOf(data.start, 0);
  }

  /** It waits for the picture. */
  get status() {
    return this.board.turn < this.#positions.length ? "playing" : this.#status;
  }

  get takesMoves() {
    return this.#status === "playing";
  }

  /** @returns {Direction[]} all but the way back */
  get ways() {
    const heading = headingOf(this.#ownBody);
    return [heading, resolve("left", heading), resolve("right", heading)];
  }

  get #ownBody() {
    return (this.#positions.at(-1) ?? this.data.start).snakes[0].body;
  }

  /** @param {Cell} cell */
  wayTo(cell) {
    return this.ways.find((way) => sameCell(step(this.#ownBody[0], way), cell));
  }

  /**
   * @param {Direction} way
   * @returns {MoveName[] | undefined} the moves with that one, unless it cannot be made
   */
  movesWith(way) {
    return this.takesMoves && this.ways.includes(way) ? [...this.moves, MOVE_NAMES[way]] : undefined;
  }

  /**
   * @param {MoveName[]} moves
   * @param {Answer} answer to them
   */
  take(moves, { status, positions, hint, you }) {
    Object.assign(this, { moves, hint, you, revealed: positions.length > moves.length });
    [this.#status, this.#positions] = [status, positions];
  }

  /**
   * Shows the next position, if it is time to.
   * @param {number} now
   * @returns {boolean} whether it did
   */
  advance(now) {
    const position = this.#positions[this.board.turn];
    if (!position || now < this.#due) return false;
    const board = this.#boardOf(position, this.board.turn + 1);
    board.succeed(this.board, now);
    this.board = board;
    this.#due = now + (this.revealed ? SOLUTION_STEP_MS : GLIDE_MS);
    return true;
  }

  /**
   * @param {Position} position
   * @param {number} turn
   */
  #boardOf({ snakes, food }, turn) {
    const { size } = this.data;
    return new Board({
      width: size,
      height: size,
      turn,
      food,
      settings: { tickMs: GLIDE_MS, wrap: false, hazardDamage: 0 },
      snakes: snakes.map(({ body, out }, player) => ({
        player,
        body,
        health: 100,
        score: 0,
        out: out ? { player, cause: out } : undefined,
      })),
    });
  }
}
