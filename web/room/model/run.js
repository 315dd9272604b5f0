/** @import { Board } from "../../shared/model/board.js" */
/** @import { Challenge, Scores } from "../../shared/model/player.js" */
/** @import { Ghost } from "./ghost.js" */

const GOALS = [25, 50, 100];

/** One person's game, and what it is measured against. */
export class Run {
  /** @type {Scores | undefined} */
  scores;
  /** @type {Challenge | undefined} */
  challenge;
  /** @type {Ghost | undefined} */
  ghost;
  /** Whether the game began with the day's ranked tries used up. */
  practice = false;
  /** @type {{goal: string, ms: number, gainMs?: number}[]} a gain is over one's best before */
  splits = [];
  /** The server hears of a try only after it, so the page counts them too. */
  #used = { day: "", tries: 0 };

  /** @param {Board | undefined} board one that has not moved yet */
  begin(board) {
    this.splits = [];
    this.practice = this.triesLeft === 0;
    if (this.scores?.settings !== board?.table) this.scores = undefined;
  }

  get #tries() {
    const { day, mine } = this.challenge ?? {};
    return Math.max(mine?.tries ?? 0, this.#used.day === day ? this.#used.tries : 0);
  }

  get triesLeft() {
    return this.challenge && Math.max(this.challenge.tries - this.#tries, 0);
  }

  noteTry() {
    if (this.challenge) this.#used = { day: this.challenge.day, tries: this.#tries + 1 };
  }

  /** The best run of one's own, and of anyone else who is ahead, that can be raced. */
  get rivals() {
    const own = this.challenge?.mine ?? this.scores?.best;
    const [leader] = this.challenge?.table ?? this.scores?.allTime ?? [];
    return { own: own?.game, leader: leader?.mine ? undefined : leader?.game };
  }

  /**
   * @param {number} score
   * @returns {number} 0 for none, and 3 for gold
   */
  medalFor(score) {
    return this.challenge?.medals.filter((least) => score >= least).length ?? 0;
  }

  /**
   * @param {Board} board after a turn
   * @param {boolean} [full] whether that turn filled it
   * @returns the split, if the turn made one
   */
  noteSplit({ snakes: [{ score }], elapsedMs: ms, settings }, full) {
    const goal = full ? "full" : GOALS.includes(score) && String(score);
    if (!goal || this.splits.some((split) => split.goal === goal)) return undefined;
    const best = this.scores?.splits[goal];
    this.splits.push({ goal, ms, gainMs: best && best * settings.tickMs - ms });
    return this.splits.at(-1);
  }

  /**
   * @param {string | undefined} game
   * @returns {{place: number, allTime: boolean} | undefined} its place in the server's lists
   */
  standingOf(game) {
    const [ever, today] = [this.scores?.allTime, this.challenge?.table ?? this.scores?.today].map(
      (best = []) => 1 + best.findIndex((entry) => game && entry.game === game),
    );
    return ever || today ? { place: ever || today, allTime: ever > 0 } : undefined;
  }
}
