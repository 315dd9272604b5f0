import { Board } from "../../shared/model/board.js";
import { readMove, step } from "../../shared/model/direction.js";

/** @import { Cell, Direction, Hazard, Props } from "../../shared/model/protocol.js" */

// The lines of docs/reference/records.md, as types.

/** @typedef {{id: string, name: string, color?: string, skin?: number, person?: boolean, team?: number}} RecordedPlayer */

/**
 * @typedef {object} Header
 * @property {number} width
 * @property {number} height
 * @property {number} [firstTurn]
 * @property {string} ruleset
 * @property {string} map
 * @property {number} hazardDamage
 * @property {boolean} [wrap]
 * @property {boolean} [party]
 * @property {string[]} [twists]
 * @property {number} minimumFood
 * @property {number} [timeoutMs]
 * @property {number} [hunger]
 * @property {boolean} [doublesTail]
 * @property {RecordedPlayer[]} players
 * @property {number} [you]
 * @property {string[]} [notes]
 */

/** @typedef {{cause: string, by?: string, turn: number, guessed?: boolean}} Out */
/** @typedef {{drop?: number[], add?: Cell[]}} Edit */
/** @typedef {{seat: number, health?: number, body?: Cell[], shout?: string, printed?: string, fault?: {message: string}, out?: Out, back?: boolean, points?: number}} Detail */
/** @typedef {{winner?: number, draw?: boolean, stopped?: boolean}} End */
/** @typedef {{moves?: string, ms?: number[], food?: Edit, hazards?: Edit, snakes?: Detail[], props?: Props, end?: End}} Line */

/** @typedef {{body: Cell[], health: number, out?: Out, points?: number}} RecordedSnake */
/** @typedef {{turn: number, snakes: RecordedSnake[], food: Cell[], hazards: Cell[], props?: Props}} Frame */
/** @typedef {{move?: Direction, ms: number, shout: string, printed: string, fault: string}} Answer */

// Every so many frames are kept whole, which bounds what a seek replays.
const KEY_EVERY = 32;

/** A game as its record tells it, which may still be arriving. It applies no rule. */
export class GameRecord {
  /** @type {End | undefined} */
  end;
  /** @type {Line[]} */
  #lines = [];
  /** @type {Frame[]} */
  #keys = [];
  #latest;
  /** @type {{number: number, turn: number, message: string}[][]} by seat */
  #faults;

  /** @param {Header} header */
  constructor(header) {
    this.header = header;
    this.firstTurn = header.firstTurn ?? 0;
    /** @type {RecordedSnake[]} */
    const snakes = header.players.map(() => ({ body: [], health: 0 }));
    /** @type {Frame} */
    const empty = { turn: this.firstTurn - 1, snakes, food: [], hazards: [] };
    this.#latest = empty;
    this.#faults = header.players.map(() => []);
  }

  get lastTurn() {
    return this.#latest.turn;
  }

  get isEmpty() {
    return this.#lines.length === 0;
  }

  /** @param {Line} line */
  add(line) {
    if (line.end) {
      this.end = line.end;
      return;
    }
    this.#latest = this.#next(this.#latest, line);
    if (this.#lines.length % KEY_EVERY === 0) this.#keys.push(this.#latest);
    this.#lines.push(line);
    for (const { seat, fault } of line.snakes ?? []) {
      const faults = this.#faults[seat];
      if (fault) faults.push({ number: faults.length + 1, turn: this.lastTurn - 1, message: fault.message });
    }
  }

  /** @param {number} turn */
  frameAt(turn) {
    let frame = this.#keys[Math.floor((turn - this.firstTurn) / KEY_EVERY)];
    while (frame.turn < turn) frame = this.#next(frame, this.#lines[frame.turn + 1 - this.firstTurn]);
    return frame;
  }

  /**
   * @param {Frame} frame
   * @param {number} tickMs
   */
  boardOf({ turn, snakes, food, hazards, props }, tickMs) {
    const { width, height, wrap = false, hazardDamage, twists } = this.header;
    /** @type {Map<number, Hazard>} */
    const stacks = new Map();
    for (const [x, y] of hazards) stacks.set(y * width + x, [x, y, (stacks.get(y * width + x)?.[2] ?? 0) + 1]);
    return new Board({
      width,
      height,
      turn,
      food,
      props,
      settings: { tickMs, wrap, hazardDamage, twists },
      hazards: [...stacks.values()],
      snakes: snakes.map(({ body, health, out }, player) => ({
        player,
        body,
        health,
        score: 0,
        out: out && { player, cause: out.cause },
      })),
    });
  }

  /**
   * @param {number} turn on which the snake was asked
   * @param {number} seat
   * @returns {Answer | undefined}
   */
  answerOn(turn, seat) {
    const line = this.#lines[turn + 1 - this.firstTurn];
    if (!line) return undefined;
    const detail = line.snakes?.find((snake) => snake.seat === seat);
    const move = readMove(line.moves?.[seat])?.direction;
    return {
      move,
      ms: line.ms?.[seat] ?? 0,
      shout: detail?.shout ?? "",
      printed: detail?.printed ?? "",
      fault: detail?.fault?.message ?? "",
    };
  }

  /**
   * @param {number} turn
   * @param {number} seat
   */
  faultBefore(turn, seat) {
    return this.#faults[seat].findLast((fault) => fault.turn < turn);
  }

  /**
   * @param {Frame} frame
   * @param {Line} line
   * @returns {Frame}
   */
  #next(frame, line) {
    const snakes = frame.snakes.map((snake, seat) => this.#moved(snake, line.moves?.[seat] ?? "-"));
    for (const { seat, health, body, out, back, points } of line.snakes ?? []) {
      const was = snakes[seat];
      snakes[seat] = {
        body: body ?? was.body,
        health: health ?? was.health,
        out: back ? undefined : (out ?? was.out),
        points: points ?? was.points,
      };
    }
    const [food, hazards] = [edited(frame.food, line.food), edited(frame.hazards, line.hazards)];
    return { turn: frame.turn + 1, snakes, food, hazards, props: line.props ?? frame.props };
  }

  /**
   * @param {RecordedSnake} snake
   * @param {string} letter its direction, as a capital if it grew
   * @returns {RecordedSnake}
   */
  #moved(snake, letter) {
    const move = readMove(letter);
    if (!move) return snake;
    const { wrap, hunger = 0, doublesTail } = this.header;
    const body = [step(snake.body[0], move.direction, wrap ? this.header : undefined), ...snake.body];
    if (!move.grew) body.pop();
    else if (doublesTail) body[body.length - 1] = body[body.length - 2];
    return { ...snake, body, health: snake.health - hunger };
  }
}

/**
 * @param {Cell[]} cells
 * @param {Edit} [edit]
 */
function edited(cells, edit) {
  if (!edit) return cells;
  const dropped = new Set(edit.drop);
  return cells.filter((_, index) => !dropped.has(index)).concat(edit.add ?? []);
}
