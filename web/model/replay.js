import { Board } from "./board.js";

/** @import { Cell, Hazard } from "./protocol.js" */

// A game as the Battlesnake engine describes it, in which y grows upward.

/** @typedef {{X: number, Y: number}} Point */

/**
 * @typedef {object} EngineSnake
 * @property {string} ID
 * @property {string} Name
 * @property {string} Color
 * @property {Point[]} Body
 * @property {number} Health
 * @property {string} Latency
 * @property {string} Shout
 * @property {string} Error
 * @property {{Cause: string, Turn: number, EliminatedBy: string, Guessed?: boolean} | null} Death
 */

/** @typedef {{Turn: number, Snakes: EngineSnake[], Food: Point[], Hazards: Point[]}} Frame */

/**
 * @typedef {object} Game
 * @property {string} Status
 * @property {number} Width
 * @property {number} Height
 * @property {string} Map
 * @property {{name: string, damagePerTurn: string}} Ruleset
 * @property {{Winner: string, Draw: boolean}} [Result]
 * @property {string[]} [Notes]
 */

const STEP_MS = 150;

/** A game that is being watched: the frames that have arrived, and the one that is shown. */
export class Replay {
  /** @type {Frame[]} */
  frames = [];
  index = 0;
  playing = true;
  speed = 1;
  /** @type {"arriving" | "whole" | "lost"} */
  feed = "arriving";
  /** @type {Board | undefined} */
  board;
  #due = 0;
  /** @type {{number: number, turn: number, message: string}[][]} by seat */
  #faults = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  get frame() {
    return this.frames[this.index];
  }

  get atLatest() {
    return this.index >= this.frames.length - 1;
  }

  get atEnd() {
    return this.atLatest && this.feed !== "arriving";
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  add(frame, now) {
    for (const [seat, { Error: message, Death }] of frame.Snakes.entries()) {
      this.#faults[seat] ??= [];
      const faults = this.#faults[seat];
      // A frame has the answers to the turn before it. An export repeats a dead snake's last one.
      const isNew = message && (!Death || Death.Turn === frame.Turn);
      if (isNew) faults.push({ number: faults.length + 1, turn: frame.Turn - 1, message });
    }
    if (this.frames.push(frame) > 1) return;
    this.#show(0, now);
    this.#due = now + 4 * STEP_MS; // a moment to take the board in
  }

  /** @param {number} seat */
  latestFault(seat) {
    return this.#faults[seat].findLast((fault) => fault.turn < this.frame.Turn);
  }

  /**
   * Moves on if it is time to.
   * @param {number} now
   * @returns {boolean} whether anything changed
   */
  advance(now) {
    if (!this.playing || now < this.#due || (this.atLatest && !this.atEnd)) return false;
    if (this.atEnd) this.playing = false;
    else this.#show(this.index + 1, now);
    this.#due = Math.max(this.#due + STEP_MS / this.speed, now + STEP_MS / this.speed / 2);
    return true;
  }

  /**
   * Pauses on a frame.
   * @param {number} index
   * @param {number} now
   */
  seek(index, now) {
    this.playing = false;
    const within = Math.min(Math.max(index, 0), this.frames.length - 1);
    if (within !== this.index && within >= 0) this.#show(within, now);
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

  /**
   * @param {number} index
   * @param {number} now
   */
  #show(index, now) {
    const board = this.#boardOf(this.frames[index]);
    if (this.board && index === this.index + 1) board.follow(this.board, now);
    [this.board, this.index] = [board, index];
  }

  /** @param {Frame} frame */
  #boardOf({ Turn, Snakes, Food, Hazards }) {
    const { Width, Height, Ruleset } = this.game;
    const cellOf = (/** @type {Point} */ { X, Y }) => /** @type {Cell} */ ([X, Height - 1 - Y]);
    /** @type {Map<string, Hazard>} */
    const stacks = new Map();
    for (const cell of Hazards.map(cellOf)) stacks.set(`${cell}`, [...cell, (stacks.get(`${cell}`)?.[2] ?? 0) + 1]);
    return new Board({
      width: Width,
      height: Height,
      turn: Turn,
      settings: {
        tickMs: STEP_MS / this.speed,
        wrap: Ruleset.name.startsWith("wrapped"),
        hazardDamage: Number(Ruleset.damagePerTurn),
      },
      food: Food.map(cellOf),
      hazards: [...stacks.values()],
      snakes: Snakes.map(({ Body, Health, Death }, player) => ({
        player,
        body: Body.map(cellOf),
        health: Health,
        score: 0,
        out: Death ? { player, cause: Death.Cause } : undefined,
      })),
    });
  }
}
