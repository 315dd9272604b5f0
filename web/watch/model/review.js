// A game's review, as the server gives it. Its y grows upward, as Battlesnake's does.

/** @typedef {"up" | "down" | "left" | "right"} MoveName */
/** @typedef {{seat: number, moves: MoveName[], cells: {x: number, y: number}[], out: boolean}} Path */
/** @typedef {{proven: boolean, paths: Path[]}} ReviewLine */

/**
 * @typedef {object} Moment
 * @property {number} turn
 * @property {number} seat
 * @property {string} snake
 * @property {"blunder" | "missedWin" | "mistake" | "guess" | "badLuck"} kind
 * @property {MoveName} [played] bad luck has no moves
 * @property {MoveName} [better]
 * @property {MoveName[]} accept
 * @property {boolean} proven
 * @property {boolean} decisive
 * @property {string} why
 * @property {string} [fault]
 * @property {ReviewLine} playedLine
 * @property {ReviewLine} betterLine
 */

/**
 * @typedef {object} Loss
 * @property {string} snake
 * @property {number} seat
 * @property {number} from
 * @property {number} out
 * @property {boolean} proven
 * @property {{why: string, line: ReviewLine}} [badLuck]
 */

/**
 * @typedef {object} Findings
 * @property {number} firstTurn
 * @property {number} turns
 * @property {number[][]} chances
 * @property {Moment[]} mistakes
 * @property {Moment[]} guesses
 * @property {Loss[]} losses
 */

/**
 * @typedef {object} ReviewState
 * @property {"none" | "queued" | "running" | "done" | "failed"} status
 * @property {number} [ahead]
 * @property {number} [progress]
 * @property {string} [error]
 * @property {Findings} [review]
 */

/** @type {Record<import("../../shared/model/protocol.js").Direction, MoveName>} */
export const MOVE_NAMES = { n: "up", e: "right", s: "down", w: "left" };

/**
 * @param {Loss} loss
 * @returns {Moment[]} none, or one
 */
function badLuckOf({ snake, seat, from, proven, badLuck }) {
  if (!badLuck) return [];
  const lines = { playedLine: badLuck.line, betterLine: badLuck.line };
  return [{ turn: from, seat, snake, kind: "badLuck", why: badLuck.why, accept: [], proven, decisive: true, ...lines }];
}

export class Review {
  /** @type {ReviewState} */
  state = { status: "none" };
  /** @type {Moment[]} in the order of the game */
  moments = [];
  /** @type {"played" | "better" | undefined} the line that was asked for */
  line;
  /** @type {Map<Moment, boolean>} whether the player found the better move, or asked for it */
  answered = new Map();
  /** @type {{moment: Moment, move: MoveName} | undefined} their last wrong try */
  miss;

  get busy() {
    return this.state.status === "queued" || this.state.status === "running";
  }

  /**
   * The moment to start from: the last that decided anything, of one snake's if it has any.
   * @param {number} [seat]
   */
  turningPoint(seat) {
    const own = this.moments.filter((moment) => moment.seat === seat);
    const among = own.length > 0 ? own : this.moments;
    return among.findLast((moment) => moment.decisive) ?? among.at(-1);
  }

  /** @param {ReviewState} state */
  update(state) {
    this.state = state;
    const { mistakes = [], guesses = [], losses = [] } = state.review ?? {};
    this.moments = [...mistakes, ...guesses, ...losses.flatMap(badLuckOf)].sort(
      (a, b) => a.turn - b.turn || a.seat - b.seat,
    );
  }

  /**
   * @param {number} turn
   * @param {number} seat the one to prefer
   */
  momentOn(turn, seat) {
    const here = this.moments.filter((moment) => moment.turn === turn);
    return here.find((moment) => moment.seat === seat) ?? here.at(0);
  }

  /**
   * @param {number} turn
   * @param {Moment} [shown] on that turn, which may have others
   */
  after(turn, shown) {
    return shown ? this.moments[this.moments.indexOf(shown) + 1] : this.moments.find((moment) => moment.turn > turn);
  }

  /**
   * @param {number} turn
   * @param {Moment} [shown]
   */
  before(turn, shown) {
    return shown
      ? this.moments[this.moments.indexOf(shown) - 1]
      : this.moments.findLast((moment) => moment.turn < turn);
  }

  /**
   * @param {number} turn
   * @param {number} within
   */
  nearest(turn, within) {
    const gap = (/** @type {Moment} */ moment) => Math.abs(moment.turn - turn);
    return this.moments
      .filter((moment) => gap(moment) <= within)
      .sort((a, b) => gap(a) - gap(b))
      .at(0);
  }

  /**
   * @param {Moment} moment
   * @param {MoveName} [move] none to be shown the answer
   */
  answer(moment, move) {
    if (move && !moment.accept.includes(move)) {
      this.miss = { moment, move };
      return;
    }
    this.answered.set(moment, Boolean(move));
    if (move) this.line = "better";
  }

  /**
   * Until one is asked for, it is the line that makes the moment's point.
   * @param {Moment} moment
   */
  lineFor(moment) {
    return this.line ?? (moment.kind === "missedWin" ? "better" : "played");
  }
}
