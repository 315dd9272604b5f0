import { cheerFeat, cheerKill, cheerMeal, cheerNearMiss, cheers, mournCrash } from "../../shared/controller/cheers.js";
import { cue } from "../../shared/controller/sound.js";
import { isNearMiss } from "../../shared/model/cheers.js";
import { MEDALS } from "../../shared/view/scores.js";
import { countdownBeat } from "../view/stage.js";

/** @import { ServerMessage, Tick } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

let lastBeat = 0;

/**
 * @param {Room} room
 * @param {number} now
 */
export function cueCountdown(room, now) {
  const beat = countdownBeat(room, now);
  if (beat !== lastBeat && room.running) cue(beat ? "beat" : "go");
  lastBeat = beat;
}

/**
 * @param {Room} room with the message applied
 * @param {ServerMessage} message
 */
export function cueMessage(room, message) {
  if (message.type === "phase" && message.phase.winner) {
    const team = room.teamOf(message.phase.winner);
    if (room.tv || room.isMine(message.phase.winner) || (team && team === room.teamOf(room.you))) cue("win");
  } else if (message.type === "chat" && message.player !== room.you && room.chat.hears(message.player)) {
    cue("chat");
  } else if (message.type === "board" && !message.board?.turn) {
    cheers.shown = [];
  }
}

/**
 * Notes how things stand, to compare them after a tick.
 * @param {Room} room
 */
export function beforeTick({ board, leader, spurt, beatBest, best }) {
  return {
    leader,
    spurt,
    beatBest,
    best,
    points: new Map(board?.snakes.map((snake) => [snake.player, snake.points ?? 0])),
  };
}

/**
 * Celebrates what this screen's players did. A TV celebrates everyone.
 * @param {Room} room with the tick applied
 * @param {Pick<Tick, "turn" | "out">} tick
 * @param {ReturnType<typeof beforeTick>} before
 * @param {number} now
 */
export function cheerTick(room, { turn, out = [] }, before, now) {
  const { board } = room;
  if (!board) return;
  const followed = (/** @type {number} */ player) => room.tv || room.isMine(player);
  for (const { cell, player } of board.meals.filter((meal) => meal.turn === turn)) {
    if (followed(player)) cheerMeal(cell, before.spurt ? 2 : 1, now);
    const medal = MEDALS[room.run.challenge?.medals.indexOf(board.snakes[0].score) ?? -1];
    if (room.mode === "solo" && room.run.noteSplit(board)) cue("feat");
    if (medal) cheerFeat(cell, `${medal.name}!`, now);
  }
  for (const { player, by = 0 } of out) {
    const [victim, killer] = [board.snakeOf(player), board.snakeOf(by)];
    if (!victim) continue;
    cheers.add({ cell: victim.body[0], since: now, color: room.player(player).color });
    if (followed(player)) mournCrash();
    if (!killer || killer.out || (killer.team && killer.team === victim.team)) continue;
    const reward = (killer.points ?? 0) - (before.points.get(by) ?? 0);
    if (room.isMine(by)) cheerKill(victim.body[0], room.player(player).name, reward, now);
    else if (room.tv && reward) cheerFeat(victim.body[0], `+${reward}`, now);
  }
  for (const snake of room.mySnakes) {
    const [head] = snake.body;
    if (isNearMiss(snake, board.snakes)) cheerNearMiss(head, now);
    if (room.beatBest && !before.beatBest && before.best > 0) cheerFeat(head, "New best!", now);
    if (board.settings.points && room.leader === snake.player && before.leader !== snake.player)
      cheerFeat(head, "You lead!", now);
  }
  if (room.spurt && !before.spurt) cheerFeat([board.width / 2, board.height / 2], "Double points!", now);
}
