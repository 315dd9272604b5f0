import { Board } from "../../shared/model/board.js";
import { Chat } from "../../shared/model/chat.js";
import { headingOf } from "../../shared/model/direction.js";
import { Prediction } from "../../shared/model/prediction.js";
import { Steering } from "../../shared/model/steering.js";
import { Run } from "./run.js";

/** @import { BoardData, ConnectionState, Goodbye, Mode, Move, Phase, Player, Saved, ServerMessage, Settings, Snapshot, Steer, Tick } from "../../shared/model/protocol.js" */

/** @import { Snake } from "../../shared/model/board.js" */

const SPURT_MS = 15_000;
const FEED_LENGTH = 4;

/** Everything that the page knows about its room. */
export class Room {
  /** @type {ConnectionState} */
  connection = "connecting";
  /** @type {Goodbye | undefined} */
  goodbye;
  link = "";
  code = "";
  /** @type {Mode} */
  mode = "friends";
  you = 0;
  host = false;
  owner = 0;
  /** Whether the room is from before a restart of the server. */
  restored = false;
  /** @type {Map<number, Player>} */
  players = new Map();
  /** @type {{id: number, name: string}[]} Those whom an owner has removed, and can let back. */
  removed = [];
  /** @type {Settings | undefined} */
  settings;
  /** @type {Board | undefined} */
  board;
  /** @type {Phase} */
  phase = { name: "lobby", round: 0 };
  phaseEndsAt = 0;
  prediction = new Prediction();
  chat = new Chat();
  /** Whether the players and chat cover the game, on a small screen. */
  panelOpen = false;
  /** Whether this screen is a party's TV, or a phone that only steers. */
  tv = false;
  controller = false;
  /** @type {{killer: number, victim: number}[]} the latest last */
  feed = [];
  /** The ID of the last round that was stored. */
  lastGame = "";
  /** @type {Record<number, boolean[]>} those earned, by stage */
  stars = {};
  best = 0;
  beatBest = false;
  /** @type {Saved} what has become of this round's record */
  saved = {};
  run = new Run();

  /** @type {Map<number, Player>} Those who have left, whom a board may still mention. */
  #departed = new Map();
  /** @type {Map<number, Steering>} */
  #steering = new Map();

  get solo() {
    return this.mode === "solo" || this.mode === "daily";
  }

  /** Whether the game is one person's, with no lobby and no chat. */
  get alone() {
    return (
      this.solo || (this.mode === "stage" && [...this.players.values()].every(({ id, bot }) => bot || id === this.you))
    );
  }

  get waitsForKey() {
    return this.phase.name === "countdown" && !this.phase.ms && Boolean(this.settings?.waitForKey);
  }

  /** Whether points count double now. */
  get spurt() {
    const { board, phase } = this;
    if (!board?.settings.points || !phase.lastTurn || phase.name !== "playing") return false;
    return phase.lastTurn - board.turn <= Math.floor(SPURT_MS / board.settings.tickMs);
  }

  /**
   * What a player is ranked by: points, or rounds won.
   * @param {number} id
   */
  meritOf(id) {
    return this.board?.settings.points ? (this.board.snakeOf(id)?.points ?? 0) : this.player(id).wins;
  }

  /** The round's snakes, best first, without those whose players have left it. */
  get ranking() {
    const stayed = (/** @type {Snake} */ { player, out }) =>
      this.players.has(player) && !this.player(player).watching && out?.cause !== "forfeit";
    return (this.board?.snakes ?? [])
      .filter(stayed)
      .toSorted((a, b) => this.meritOf(b.player) - this.meritOf(a.player));
  }

  /** The player who would win if time were up, unless there is a tie. */
  get leader() {
    const { points } = this.board?.settings ?? {};
    const worth = (/** @type {Snake} */ snake) => (points ? (snake.points ?? 0) : snake.out ? 0 : snake.body.length);
    const [first, second] = (this.board?.snakes ?? []).toSorted((a, b) => worth(b) - worth(a));
    return second && worth(first) > worth(second) ? first.player : undefined;
  }

  get teamPoints() {
    const totals = [0, 0];
    for (const { team, points = 0 } of this.board?.snakes ?? []) if (team) totals[team - 1] += points;
    return totals;
  }

  /**
   * @param {number} id
   * @returns {number | undefined} their team in this round, or in the lobby the one that they will be in
   */
  teamOf(id) {
    if (this.board) return this.board.snakeOf(id)?.team;
    const seat = this.seated.findIndex((player) => player.id === id);
    return this.settings?.teams && seat >= 0 ? 1 + (seat % 2) : undefined;
  }

  /** A party's players can start it while its owner only watches. */
  get mayStart() {
    const standsIn = this.mode === "party" && this.player(this.owner).watching && !this.player(this.you).watching;
    return this.isOwner || Boolean(standsIn);
  }

  get isOwner() {
    return this.you === this.owner;
  }

  get seated() {
    return [...this.players.values()].filter((player) => !player.watching);
  }

  /** The second person on this keyboard. */
  get partner() {
    return [...this.players.values()].find((player) => player.keyboardOf === this.you);
  }

  /** Whether there are enough snakes for a match. */
  get canStart() {
    const alone = this.settings?.seats === 1 || this.settings?.ruleset === "solo";
    return this.seated.length >= (alone ? 1 : 2);
  }

  get running() {
    return this.phase.name === "countdown" || this.phase.name === "playing";
  }

  get canPause() {
    return this.running && [...this.players.values()].every((player) => player.bot || this.isMine(player.id));
  }

  get mySnakes() {
    return this.board?.snakes.filter((snake) => this.isMine(snake.player)) ?? [];
  }

  /** Whether somebody at this keyboard has a snake to steer now. */
  get inPlay() {
    return this.running && this.mySnakes.some((snake) => !snake.out);
  }

  /** @param {number} id */
  isMine(id) {
    return id === this.you || this.players.get(id)?.keyboardOf === this.you;
  }

  /**
   * @param {number | undefined} id
   * @returns {Player}
   */
  player(id = 0) {
    return this.players.get(id) ?? this.#departed.get(id) ?? { id, name: "another snake", color: 0, wins: 0 };
  }

  /** @param {Snake} snake */
  gaze(snake) {
    const heading = headingOf(snake.body, snake.facing);
    return snake.out ? heading : (this.#steering.get(snake.player)?.gaze(heading) ?? heading);
  }

  /** Whether ticks come by the clock. */
  get ticking() {
    return this.phase.name === "playing" && !this.board?.settings.turnSeconds;
  }

  /** @param {Snake} snake one of ours */
  guess(snake) {
    return this.board && this.prediction.guess(this.board, snake, this.#steering.get(snake.player) ?? new Steering());
  }

  /**
   * @param {number} player
   * @param {Move} move
   * @param {number} now
   * @returns {Steer | undefined} the command, if that player has a snake to steer
   */
  steer(player, move, now) {
    const snake = this.board?.snakeOf(player);
    if (!this.board || !snake || snake.out || !this.running) return undefined;
    const steering = this.#steering.get(player) ?? new Steering();
    this.#steering.set(player, steering);
    // Where the first key starts the game, later ones queue behind it.
    const standing = this.phase.name === "countdown" && !this.solo && !this.waitsForKey;
    const turn = this.ticking ? this.prediction.turnFor(this.board, now) : undefined;
    steering.press(move, headingOf(snake.body, snake.facing), { standing, coiled: Boolean(snake.facing), turn });
    return { type: "steer", dir: move, turn, player: player === this.you ? undefined : player };
  }

  /**
   * A turn that a twist has changed comes as a whole board.
   * @param {ServerMessage} message not yet applied
   * @returns {Pick<Tick, "turn" | "out"> | undefined} what happened, if it is a turn
   */
  turnIn(message) {
    if (message.type === undefined) return message;
    if (message.type !== "board" || !message.next || !message.board) return undefined;
    const { turn, snakes } = message.board;
    return { turn, out: snakes.flatMap(({ out }, seat) => (out && !this.board?.snakes[seat]?.out ? [out] : [])) };
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now
   */
  apply(message, now) {
    const turn = this.turnIn(message);
    switch (message.type) {
      case undefined:
        this.board?.applyTick(message, now);
        break;
      case "snapshot":
        this.#applySnapshot(message, now);
        break;
      case "player":
        if (!this.players.has(message.player.id) && !message.player.bot) this.chat.add(`${message.player.name} joined`);
        this.players.set(message.player.id, message.player);
        break;
      case "left":
        if (message.removed) this.removed.push(this.player(message.player));
        this.#remove(this.player(message.player));
        break;
      case "owner":
        this.owner = message.owner;
        this.chat.add(`${this.player(message.owner).name} now owns the room`);
        break;
      case "settings":
        this.settings = message.settings;
        break;
      case "board":
        this.#applyBoard(message, now);
        break;
      case "phase":
        this.#setPhase(message.phase, now);
        break;
      case "saved":
        this.saved = message.saved;
        this.lastGame = message.saved.game ?? this.lastGame;
        break;
      case "out":
        this.board?.applyDeath(message, now);
        break;
      case "chat":
      case "erase":
      case "rules":
        this.chat.apply(message);
        break;
      case "stopping":
        this.chat.add("The server is about to stop, so this is the last round.");
        break;
      case "fault":
        this.chat.add(message.message);
        break;
      case "bye":
        this.goodbye = message;
        break;
    }
    if (turn) this.#noteTurn(turn);
    if (this.board) this.run.ghost?.keepUp(this.board, now);
  }

  /** @param {Pick<Tick, "turn" | "out">} tick */
  #noteTurn({ turn, out = [] }) {
    if (turn === 1) this.run.noteTry();
    for (const { player, by } of out)
      if (by && by !== player) this.feed = [...this.feed, { killer: by, victim: player }].slice(-FEED_LENGTH);
    for (const snake of this.mySnakes) this.#steering.get(snake.player)?.confirm(headingOf(snake.body), turn);
  }

  /**
   * @param {{board: BoardData | null, back?: boolean, next?: boolean}} message
   * @param {number} now
   */
  #applyBoard({ board, back, next }, now) {
    const before = this.board;
    if (board && before && back) {
      for (const { player } of before.bringBack(board, now)) this.#steering.delete(player);
    } else if (board && before && next) {
      this.board = new Board(board);
      this.board.succeed(before, now);
      // What was queued means nothing to a snake that is back, has flipped, or cannot steer.
      for (const { player, since, turn, numbUntil = 0 } of this.board.snakes) {
        const flipped = turn < 0 && this.board.meals.at(-1)?.turn === board.turn;
        if (since === now || flipped || numbUntil > board.turn) this.#steering.delete(player);
      }
    } else {
      this.#setBoard(board);
      if (!board?.turn) this.beatBest = false;
    }
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  #applySnapshot(snapshot, now) {
    const { you, host, code, mode, owner, settings, players, board, phase, saved, chat, restored } = snapshot;
    Object.assign(this, { you, host, code, mode, owner, settings, restored, removed: snapshot.removed ?? [] });
    this.connection = "connected";
    this.players = new Map(players.map((player) => [player.id, player]));
    this.chat.reset(chat, you);
    this.#setBoard(board);
    for (const player of snapshot.departed ?? []) this.#departed.set(player.id, player);
    this.lastGame = saved.game ?? this.lastGame;
    this.saved = saved;
    this.#setPhase(phase, now);
  }

  /** @param {Player} player */
  #remove(player) {
    this.players.delete(player.id);
    this.#departed.set(player.id, player);
    if (!player.bot) this.chat.add(`${player.name} left`);
  }

  /** @param {BoardData | null} data */
  #setBoard(data) {
    const jitterMs = this.board?.motion.jitterMs;
    this.board = data ? new Board(data) : undefined;
    if (this.board && jitterMs) this.board.motion.jitterMs = jitterMs;
    this.prediction.lead = 0;
    this.#steering.clear();
    if (!data?.turn) this.feed = [];
    this.saved = {};
    if (!data?.turn) this.run.begin(this.board);
  }

  /**
   * @param {Phase} phase
   * @param {number} now
   */
  #setPhase(phase, now) {
    this.phase = phase;
    this.phaseEndsAt = now + (phase.ms ?? 0);
    if (phase.name === "paused") this.#steering.clear();
  }
}
