/** @import { Entrant, Meeting, TournamentState } from "../../league/model/league.js" */
/** @import { Replay } from "../../watch/model/replay.js" */

/** A tournament as an audience is shown it. It never holds a table from after the game on the board. */
export class Show {
  /** @type {"waiting" | "intro" | "game" | "verdict" | "over"} */
  phase = "waiting";
  playing = false;
  speed = 1;
  /** Milliseconds of showing, which stand still during a pause. */
  clock = 0;
  /** @type {TournamentState | undefined} */
  state;
  /** @type {Replay | undefined} */
  replay;
  /** Why nothing can be shown just now. */
  trouble = "";
  /** Which match is on, and which of its games, from 0. */
  current = { match: 0, game: 0 };
  /** @type {number[]} the seeds of that game's snakes */
  seats = [];

  /** @param {number} shown how many games the audience has seen */
  constructor(shown) {
    this.shown = shown;
  }

  /** @returns {Meeting | undefined} */
  get match() {
    return this.state?.matches[this.current.match - 1];
  }

  /** @returns {Entrant[]} the match's, in its order */
  get sides() {
    return (this.match?.sides ?? []).flatMap((seed) => this.state?.entrants.find((e) => e.seed === seed) ?? []);
  }

  /**
   * Seats change with each game.
   * @param {number} seat
   */
  sideOf(seat) {
    return this.match?.sides.indexOf(this.seats[seat]) ?? 0;
  }

  /** @param {TournamentState} state as of the games that have been shown */
  lineUp(state) {
    this.state = state;
    this.replay = undefined;
    this.trouble = "";
    this.current.match = state.next?.match ?? 0;
    this.current.game = this.match?.games.length ?? 0;
    this.seats = state.next?.seats ?? [];
    this.phase = state.status === "finished" ? "over" : "waiting";
  }

  /** @param {TournamentState} state as of one game more */
  conclude(state) {
    this.state = state;
    this.phase = "verdict";
  }

  /**
   * @param {number} elapsed since the last call
   * @param {number} now
   * @returns {boolean} whether the board moved on
   */
  advance(elapsed, now) {
    if (this.playing) this.clock += elapsed * this.speed;
    if (!this.replay || this.phase !== "game" || this.replay.atEnd) return false;
    Object.assign(this.replay, { playing: this.playing, speed: this.speed });
    return this.replay.advance(now);
  }
}
