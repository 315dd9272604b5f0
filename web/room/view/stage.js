import { BoardView } from "../../shared/view/board.js";
import { drawCheers } from "../../shared/view/cheers.js";
import { find, isTextField, setText, show } from "../../shared/view/dom.js";
import { skinOf, TEAMS } from "../../shared/view/skins.js";
import { palette } from "../../shared/view/theme.js";
import { formatTime, isolate, listOf } from "../../shared/view/words.js";
import { isInTopHalf, renderVerdict } from "./result.js";
import { describeSplit, describeTry, drawGhost, explainTwists, renderRivals } from "./run.js";
import { STAGES } from "./stages.js";
import { describeMyDeaths, NO_SEAT } from "./words.js";

/** @import { Board, Snake } from "../../shared/model/board.js" */
/** @import { Cheer } from "../../shared/model/cheers.js" */
/** @import { Room } from "../model/room.js" */

// A snake that has come back is ringed for this long.
const BEACON_MS = 1500;
const SPLIT_MS = 4000;

const boardView = new BoardView(find("#board", HTMLCanvasElement));
const count = find("#count");
const caption = find("#caption");
const touchScreen = matchMedia("(pointer: coarse)");

/**
 * Shows what changes with a message from the server.
 * @param {Room} room
 * @param {Board} board
 */
export function renderStage(room, board) {
  const { lastTurn, round } = room.phase;
  const { stage, points, teams, wins } = board.settings;
  show(find("#round-box"), stage || (!room.solo && !(points && wins === 1)));
  setText(find("#round-label"), stage ? "Stage" : "Round");
  setText(find("#round"), stage ?? round);
  const scoreOf = (/** @type {Snake} */ snake) => (points ? (snake.points ?? 0) : snake.score);
  setText(find("#score-label"), points ? "Points" : stage ? "Apples" : "Score");
  setText(find("#score"), room.mySnakes.map(scoreOf).join(" · ") || "–");
  const rivals = board.snakes.filter((snake) => !room.isMine(snake.player) && (points || !snake.out));
  show(find("#rival-box"), stage || points);
  setText(find("#rival-label"), teams ? TEAMS.join(" · ") : "Rival");
  setText(find("#rival"), teams ? room.teamPoints.join(" · ") : Math.max(0, ...rivals.map(scoreOf)));
  renderRivals(room);
  renderPrompt(room, board);
  show(find("#health-box"), board.showsHealth && room.mySnakes.length > 0);
  setText(find("#health"), room.mySnakes.map((snake) => (snake.out ? "–" : snake.health)).join(" · "));
  setText(find("#best"), room.best);
  setText(find("#time-label"), lastTurn ? "Time left" : "Time");
  setText(
    find("#time"),
    formatTime(lastTurn ? (lastTurn - board.turn) * board.settings.tickMs + 999 : board.elapsedMs),
  );
  show(find("#pause"), room.canPause);
  show(find("#straight-on"), board.settings.turnSeconds);
  const verdict = renderVerdict(room);
  setText(find("#announcer"), verdict || (room.phase.name === "countdown" ? "Get ready." : describeMyDeaths(room)));
}

/**
 * @param {Room} room
 * @param {Board} board
 */
function renderPrompt(room, { settings, turn }) {
  const stage = turn === 0 ? STAGES[(settings.stage ?? 0) - 1] : undefined;
  const how = touchScreen.matches ? "Swipe" : "Press an arrow key";
  show(find("#prompt"), room.waitsForKey);
  find("#prompt").classList.toggle("low", isInTopHalf(room));
  if (!room.waitsForKey) return;
  const { ghost } = room.run;
  const title =
    turn === 0 &&
    (stage?.name ?? (room.mode === "daily" ? describeTry(room.run) : ghost && `Race ${isolate(ghost.name)}’s ghost`));
  const about = stage?.about ?? explainTwists(settings.twists, "\n");
  setText(find("#prompt-title"), title || `${how} to ${turn ? "go on" : "start"}`);
  setText(find("#prompt-text"), title ? `${about}${stage || !about ? " " : "\n"}${how} to start.` : "");
}

/**
 * Shows what changes with time.
 * @param {Room} room
 * @param {Board} board
 * @param {Cheer[]} cheers
 * @param {number} now
 */
export function drawStage(room, board, cheers, now) {
  const leader = board.settings.points || board.settings.stage ? room.leader : undefined;
  const standing = room.phase.name === "countdown" || room.phase.name === "paused";
  const ended = room.phase.name === "roundOver" || room.phase.name === "over";
  boardView.leastLabelPixels = room.tv ? innerHeight / 42 : undefined;
  boardView.darkness = room.phase.name === "over" ? 0.4 : 1;
  const { ghost } = room.run;
  boardView.draw(
    board,
    (snake) => {
      const { color, name, wear } = room.player(snake.player);
      const mine = room.isMine(snake.player);
      return {
        skin: skinOf(color, snake.team),
        wear,
        crowned: snake.player === leader,
        gaze: room.gaze(snake),
        label: room.solo ? undefined : mine && !room.partner ? "You" : name,
        mine: mine && !room.solo,
        steered: mine && !standing,
        guess: mine ? room.guess(snake) : undefined,
        beacon:
          !snake.out && ((mine && standing) || ((mine || room.tv) && now - (snake.since ?? -BEACON_MS) < BEACON_MS)),
        lingers: ended && snake.turn === board.turn && (room.solo || Number.isFinite(snake.outSince)),
      };
    },
    now,
    ghost && ((pen) => drawGhost(pen, ghost, now)),
  );

  boardView.overlay((pen) => drawCheers(pen, cheers, [0, 0, board.width, board.height], palette(), now));

  const beat = countdownBeat(room, now);
  show(count, beat);
  setText(count, beat);
  setText(caption, captionFor(room, board, now));
  caption.classList.toggle("split", room.run.splits.length > 0);
  caption.classList.toggle("urgent", typingMidGame(room) || (room.running && describeMyDeaths(room) !== ""));
}

/**
 * @param {Room} room
 * @param {number} now
 * @returns {number} 3, 2 or 1, or 0 outside a countdown
 */
export function countdownBeat({ phase, phaseEndsAt, waitsForKey }, now) {
  if (phase.name !== "countdown" || waitsForKey) return 0;
  return Math.max(Math.ceil((phaseEndsAt - now) / 1000), 1);
}

/**
 * @param {Room} room
 * @param {Board} board
 * @param {number} now
 */
function captionFor(room, board, now) {
  const { awaiting, name } = room.phase;
  const me = room.player(room.you);
  if (room.mySnakes.length === 0) {
    const botWillGiveWay = me.queued && room.seated.some((player) => player.bot);
    if (!me.watching || botWillGiveWay) return "You play from the next round.";
    return me.queued ? NO_SEAT : "You are watching.";
  }
  if (typingMidGame(room)) return "You are typing. Press Esc to steer.";
  if (awaiting) {
    const seconds = `${Math.max(Math.ceil((room.phaseEndsAt - now) / 1000), 0)} s`;
    if (!room.partner && awaiting.includes(room.you)) return `${seconds} · Your move, even straight on`;
    return `${seconds} · Waiting for ${awaiting.map((id) => room.player(id).name).join(", ")}`;
  }
  if (name === "playing" && describeMyDeaths(room)) {
    if (board.settings.points) return `${describeMyDeaths(room)} Back soon.`;
    const botsOnly = board.snakes.every((snake) => snake.out || room.player(snake.player).bot);
    return `${describeMyDeaths(room)}${botsOnly ? " Only bots left." : ""}`;
  }
  const split = room.run.splits.at(-1);
  if (name === "playing" && split && board.elapsedMs - split.ms < SPLIT_MS) return describeSplit(split);
  const { twists } = board.settings;
  if (name === "countdown" && twists && !room.solo) return `Twists: ${listOf(twists)}.`;
  if (room.spurt) return "Double points!";
  if (!room.running || room.waitsForKey || room.controller || board.elapsedMs > 3000) return "";
  if (name === "countdown" && room.mySnakes[0].facing && !room.partner)
    return "You start coiled up. Choose any direction.";
  if (room.partner) return `${me.name}: arrow keys. ${room.partner.name}: W A S D.`;
  return touchScreen.matches ? "Swipe to steer, or use the buttons." : "Steer with the arrow keys or W A S D.";
}

/** @param {Room} room */
function typingMidGame(room) {
  return room.inPlay && isTextField(document.activeElement);
}
