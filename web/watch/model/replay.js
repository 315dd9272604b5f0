import { Review } from "./review.js";

/** @import { Cell } from "../../shared/model/protocol.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { MoveName } from "./review.js" */

const STEP_MS = 150;
export const SPEEDS = [0.25, 0.5, 1, 2, 5];

/** A game that is being watched: the turn that is shown, and what is being asked about it. */
export class Replay {
  playing = true;
  speed = 1;
  /** Whether the record has stopped arriving before its end. */
  lost = false;
  /** Whether the command that served the game has ended. */
  offline = false;
  /** @type {number | undefined} the viewer's own snake */
  you;
  /** @type {{turn: number, seat: number, moves: string[]} | undefined} those that die at once, as the server last said */
  fatal;
  review = new Review();
  /** @type {Cell | undefined} the cell under the pointer */
  pointer;
  /** @type {{seat: number, move?: MoveName, text: string, failed?: boolean} | undefined} a bot's answer to this turn, asked now */
  asked;
  #chosenSeat;
  #due;

  /**
   * @param {GameRecord} record with at least one turn
   * @param {number} now
   */
  constructor(record, now) {
    this.record = record;
    this.frame = record.frameAt(record.firstTurn);
    this.board = record.boardOf(this.frame, STEP_MS);
    this.#chosenSeat = this.ownSeat ?? 0;
    this.#due = now + 4 * STEP_MS; // a moment to take the board in
  }

  /** The snake whose story comes first: the viewer's, the file's own, or the only person's. */
  get ownSeat() {
    return this.you ?? this.record.header.you ?? this.#onlyPerson;
  }

  get #onlyPerson() {
    const people = this.record.header.players.flatMap(({ person }, seat) => (person ? [seat] : []));
    return people.length === 1 ? people[0] : undefined;
  }

  /** @param {{mine?: boolean, you?: number}} viewer as the server knows them */
  showTo({ mine, you }) {
    this.you = you ?? (mine ? this.#onlyPerson : undefined);
    this.#chosenSeat = this.ownSeat ?? 0;
  }

  /** @param {number} seat */
  nameOf(seat) {
    const { name } = this.record.header.players[seat];
    return seat === this.you ? `${name} (you)` : name;
  }

  /** The seat for a link, unless the page would choose it for anyone. */
  get linkedSeat() {
    const usual = this.record.header.you ?? this.#onlyPerson ?? 0;
    return this.seat < 0 || (this.seat === usual && (this.you ?? usual) === usual) ? undefined : this.seat;
  }

  get turn() {
    return this.frame.turn;
  }

  get arriving() {
    return !this.record.end && !this.lost;
  }

  get isPosition() {
    return this.record.firstTurn === this.record.lastTurn && Boolean(this.record.end);
  }

  get atLatest() {
    return this.turn === this.record.lastTurn;
  }

  get atEnd() {
    return this.atLatest && !this.arriving;
  }

  /** The snake that questions are about: the chosen one while it lives, or else any that does, or -1. */
  get seat() {
    const { snakes } = this.frame;
    const chosen = snakes[this.#chosenSeat];
    return chosen && !chosen.out ? this.#chosenSeat : snakes.findIndex((snake) => !snake.out);
  }

  set seat(seat) {
    this.#chosenSeat = seat;
    this.asked = this.review.line = undefined;
  }

  /** The review's moment on this turn, once there is time to look at it. */
  get moment() {
    return this.playing ? undefined : this.review.momentOn(this.turn, this.seat);
  }

  /** Whether the moment is one's own proven mistake, whose better move has yet to be found. */
  get quizzing() {
    const { moment, you, review } = this;
    if (!moment?.proven || moment.seat !== you || !this.record.header.players[you].person) return false;
    return moment.kind !== "guess" && moment.accept.length > 0 && !review.answered.has(moment);
  }

  /**
   * Moves on if it is time to.
   * @param {number} now
   * @returns {boolean} whether anything changed
   */
  advance(now) {
    if (!this.playing || now < this.#due || (this.atLatest && !this.atEnd)) return false;
    if (this.atEnd) this.playing = false;
    else this.#show(this.turn + 1, now);
    this.#due = Math.max(this.#due + STEP_MS / this.speed, now + STEP_MS / this.speed / 2);
    return true;
  }

  /**
   * Pauses on a turn, or on the nearest that there is.
   * @param {number} turn
   * @param {number} now
   */
  seek(turn, now) {
    this.playing = false;
    const within = Math.min(Math.max(turn, this.record.firstTurn), this.record.lastTurn);
    if (within !== this.turn) this.#show(within, now);
  }

  /**
   * @param {{turn: number, seat: number} | undefined} moment
   * @param {number} now
   */
  goTo(moment, now) {
    if (!moment) return;
    this.seek(moment.turn, now);
    this.seat = moment.seat;
  }

  /**
   * Pauses, or plays; from the start again if the end has been reached.
   * @param {number} now
   */
  toggle(now) {
    const playing = !this.playing;
    if (playing && this.atEnd) this.seek(0, now);
    this.playing = playing;
    this.#due = now + STEP_MS / this.speed;
  }

  /** @param {number} steps through the speeds */
  hurry(steps) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed;
  }

  /**
   * Converts between the board's cells and Battlesnake's, whose y grows upward.
   * @param {Cell} cell
   * @returns {Cell}
   */
  flip([x, y]) {
    return [x, this.record.header.height - 1 - y];
  }

  /**
   * @param {number} turn
   * @param {number} now
   */
  #show(turn, now) {
    const frame = this.record.frameAt(turn);
    const board = this.record.boardOf(frame, STEP_MS / this.speed);
    if (turn === this.turn + 1) board.follow(this.board, now);
    [this.board, this.frame] = [board, frame];
    this.asked = this.review.line = undefined;
  }
}
