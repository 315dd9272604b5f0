import { Board } from "../../shared/model/board.js";
import { Chat } from "../../shared/model/chat.js";
import { headingOf } from "../../shared/model/direction.js";
import { Prediction } from "../../shared/model/prediction.js";
import { Steering } from "../../shared/model/steering.js";

/** @import { BoardData, ConnectionState, Goodbye, Mode, Move, Phase, Player, Saved, ServerMessage, Settings, Snapshot, Steer } from "../../shared/model/protocol.js" */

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
  best = 0;
  beatBest = false;
  /** @type {Saved} what has become of this round's record */
  saved = {};
  /** @type {{place: number, allTime: boolean} | undefined} its place among the server's high scores */
  standing;

  /** @type {Map<number, Player>} Those who have left, whom a board may still mention. */
  #departed = new Map();
  /** @type {Map<number, Steering>} */
  #steering = new Map();

  get solo() {
    return this.mode === "solo";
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

  /** @param {import("../../shared/model/board.js").Snake} snake */
  gaze(snake) {
    const heading = headingOf(snake.body, snake.facing);
    return snake.out ? heading : (this.#steering.get(snake.player)?.gaze(heading) ?? heading);
  }

  /** Whether ticks come by the clock. */
  get ticking() {
    return this.phase.name === "playing" && !this.board?.settings.turnSeconds;
  }

  /** @param {import("../../shared/model/board.js").Snake} snake one of ours */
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
    // A solo game starts at the first key, so later ones queue behind it.
    const standing = this.phase.name === "countdown" && !this.solo;
    const turn = this.ticking ? this.prediction.turnFor(this.board, now) : undefined;
    steering.press(move, headingOf(snake.body, snake.facing), { standing, coiled: Boolean(snake.facing), turn });
    return { type: "steer", dir: move, turn, player: player === this.you ? undefined : player };
  }

  /** @param {import("../../games/model/archive.js").Scores} scores */
  noteScores({ allTime, today }) {
    const [ever, thisDay] = [allTime, today].map(
      (best) => 1 + best.findIndex(({ game }) => game && game === this.saved.game),
    );
    if (ever || thisDay) this.standing = { place: ever || thisDay, allTime: ever > 0 };
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now
   */
  apply(message, now) {
    switch (message.type) {
      case undefined:
        this.board?.applyTick(message, now);
        for (const snake of this.mySnakes)
          this.#steering.get(snake.player)?.confirm(headingOf(snake.body), message.turn);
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
        this.#setBoard(message.board);
        if (!message.board?.turn) this.beatBest = false;
        break;
      case "phase":
        this.#setPhase(message.phase, now);
        break;
      case "saved":
        this.saved = message.saved;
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
    this.chat.reset(chat);
    this.#setBoard(board);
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
    this.#departed.clear();
    this.saved = {};
    this.standing = undefined;
  }

  /**
   * @param {Phase} phase
   * @param {number} now
   */
  #setPhase(phase, now) {
    this.phase = phase;
    this.phaseEndsAt = now + (phase.ms ?? 0);
    if (phase.name === "paused") this.#steering.clear();
    // A solo player in the panel is choosing settings, each of which deals a new board.
    if (phase.name === "countdown" && !this.solo) this.panelOpen = false;
  }
}
