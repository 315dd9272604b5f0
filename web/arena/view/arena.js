import { make, refill } from "../../shared/view/build.js";
import { renderChat } from "../../shared/view/chat.js";
import { renderConnection } from "../../shared/view/connection.js";
import { find, isTextField, setText, show } from "../../shared/view/dom.js";
import { paintEmblem } from "../../shared/view/skins.js";
import { describeCause, isolate } from "../../shared/view/words.js";

/** @import { Arena } from "../model/arena.js" */
/** @import { Who } from "../model/protocol.js" */

const HINT_MS = 5000;
const NEWS_MS = 2500;

const touchScreen = matchMedia("(pointer: coarse)");

/**
 * Brings the whole page up to date, apart from the canvases.
 * @param {Arena} arena
 * @param {number} now
 */
export function renderArena(arena, now) {
  const entered = !renderConnection(arena.connection, arena.goodbye, true) && arena.number > 0;
  show(find("#arena"), entered);
  show(find("#open-chat"), entered);
  show(find("#where"), entered);
  if (!entered) return;
  const people = arena.standings?.people ?? 1;
  setText(find("#arena-name"), arena.number > 1 ? `Arena ${arena.number}` : "Arena");
  find("#where").classList.toggle("numbered", arena.number > 1);
  setText(find("#people"), `${people} ${people === 1 ? "person" : "people"}`);
  renderLeaders(arena);
  renderChat(arena.chat, arena.you);
  show(find("#unmute"), arena.chat.muted.size);
  setText(find("#unmute"), `Unmute ${arena.chat.muted.size}`);
  renderLife(arena, now);
}

/**
 * Brings up to date only what a tick can change.
 * @param {Arena} arena
 * @param {number} now
 */
export function renderLife(arena, now) {
  const { mine, ending, standings, playing } = arena;
  setText(find("#length"), mine?.body.length ?? ending?.length ?? "–");
  setText(find("#rank"), mine && standings?.rank ? standings.rank : "–");
  setText(find("#rank-of"), mine && standings?.rank ? `of ${standings.snakes}` : "");
  setText(find("#caption"), captionFor(arena, now));

  show(find("#ending"), !playing);
  const title = ending ? describeEnding(ending.cause, ending.by) : "Ready when you are";
  const rank = ending?.rank ? `, rank ${ending.rank}` : "";
  const best = arena.beatBest ? " Your best yet!" : arena.best ? ` Your best is ${arena.best}.` : "";
  const text = `${ending ? `Length ${ending.length}${rank}.` : ""}${best}`;
  setText(find("#ending-title"), title);
  setText(find("#ending-text"), text);
  setText(find("#announcer"), playing ? "" : `${title}. ${text}`);
}

/**
 * @param {string} cause
 * @param {string} by
 */
function describeEnding(cause, by) {
  return cause === "snake-self-collision" ? "Ran into yourself" : describeCause(cause, isolate(by));
}

/**
 * @param {Arena} arena
 * @param {number} now
 */
function captionFor({ mine, playing, victim, lives }, now) {
  if (!mine) return playing ? "Finding a safe place…" : "";
  if (isTextField(document.activeElement)) return "You are typing. Press Esc to steer.";
  if (victim && now - victim.at < NEWS_MS) return `${isolate(victim.name)} ran into you!`;
  if (lives > 1 || now - mine.since > HINT_MS) return "";
  return touchScreen.matches ? "Swipe to steer, or use the buttons." : "Steer with the arrow keys or W A S D.";
}

/** @param {Arena} arena */
function renderLeaders({ standings, you, mine }) {
  if (!standings) return;
  const { leaders, rank } = standings;
  const rows = leaders.map((leader, index) => leaderRow(index + 1, leader, leader.length, leader.player === you));
  if (mine && rank > leaders.length) rows.push(leaderRow(rank, mine, mine.body.length, true));
  refill(find("#leaders"), ...rows);
  show(find("#scoreboard"), rows.length);
}

/**
 * @param {number} rank
 * @param {Who} who
 * @param {number} length
 * @param {boolean} mine
 */
function leaderRow(rank, { name, color, bot }, length, mine) {
  const emblem = make("span", "");
  paintEmblem(emblem, color);
  const parts = [make("span", "rank", rank), emblem, make("bdi", "", name), bot && make("small", "bot", "bot")];
  return make("li", mine ? "mine" : "", ...parts, make("b", "", length));
}

/** @param {Arena} arena */
export function renderProfile({ name, color }) {
  find("#name", HTMLInputElement).value = name;
  find(`[name=color][value="${color}"]`, HTMLInputElement).checked = true;
}
