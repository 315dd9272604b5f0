import { BoardView } from "../../shared/view/board.js";
import { find, isTextField, setText, show } from "../../shared/view/dom.js";
import { SKINS } from "../../shared/view/skins.js";
import { formatTime } from "../../shared/view/words.js";
import { renderVerdict } from "./result.js";
import { describeMyDeaths, NO_SEAT } from "./words.js";

/** @import { Board } from "../../shared/model/board.js" */
/** @import { Room } from "../model/room.js" */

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
  setText(find("#round"), round);
  setText(find("#score"), room.mySnakes.map((snake) => snake.score).join(" · ") || "–");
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
 * Shows what changes with time.
 * @param {Room} room
 * @param {Board} board
 * @param {number} now
 */
export function drawStage(room, board, now) {
  const standing = room.phase.name === "countdown" || room.phase.name === "paused";
  const ended = room.phase.name === "roundOver" || room.phase.name === "over";
  boardView.draw(
    board,
    (snake) => {
      const { color, name } = room.player(snake.player);
      const mine = room.isMine(snake.player);
      return {
        skin: SKINS[color],
        gaze: room.gaze(snake),
        label: room.solo ? undefined : mine && !room.partner ? "You" : name,
        mine: mine && !room.solo,
        steered: mine && !standing,
        guess: mine ? room.guess(snake) : undefined,
        beacon: mine && standing && !snake.out,
        lingers: ended && snake.turn === board.turn && (room.solo || Number.isFinite(snake.outSince)),
      };
    },
    now,
  );

  const beat = countdownBeat(room, now);
  show(count, beat);
  setText(count, beat);
  setText(caption, captionFor(room, board, now));
  caption.classList.toggle("urgent", typingMidGame(room) || (room.running && describeMyDeaths(room) !== ""));
}

/**
 * @param {Room} room
 * @param {number} now
 * @returns {number} 3, 2 or 1, or 0 outside a countdown
 */
export function countdownBeat({ phase, phaseEndsAt }, now) {
  if (phase.name !== "countdown") return 0;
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
    if (!me.watching || botWillGiveWay) return "Watching. You play from the next round.";
    return me.queued ? NO_SEAT : "You are watching.";
  }
  if (typingMidGame(room)) return "You are typing. Press Esc to steer.";
  if (awaiting) {
    const seconds = `${Math.max(Math.ceil((room.phaseEndsAt - now) / 1000), 0)} s`;
    if (!room.partner && awaiting.includes(room.you)) return `${seconds} · Your move, even straight on`;
    return `${seconds} · Waiting for ${awaiting.map((id) => room.player(id).name).join(", ")}`;
  }
  if (name === "playing" && describeMyDeaths(room)) {
    const botsOnly = board.snakes.every((snake) => snake.out || room.player(snake.player).bot);
    return `${describeMyDeaths(room)}${botsOnly ? " Only bots left." : ""}`;
  }
  if (!room.running || board.elapsedMs > 3000) return "";
  if (name === "countdown" && room.mySnakes[0].facing && !room.partner)
    return "You start coiled up. Choose any direction.";
  if (room.partner) return `${me.name}: arrow keys. ${room.partner.name}: W A S D.`;
  return touchScreen.matches ? "Swipe to steer, or use the buttons." : "Steer with the arrow keys or W A S D.";
}

/** @param {Room} room */
function typingMidGame(room) {
  return room.inPlay && isTextField(document.activeElement);
}
