import { make, refill } from "../../shared/view/build.js";
import { renderChat } from "../../shared/view/chat.js";
import { renderConnection } from "../../shared/view/connection.js";
import { find, isTextField, setText, show } from "../../shared/view/dom.js";
import { paintEmblem } from "../../shared/view/skins.js";
import { countOf, describeCause, describeShortfall, formatTime, isolate } from "../../shared/view/words.js";

/** @import { Arena } from "../model/arena.js" */
/** @import { Who } from "../model/protocol.js" */

const HINT_MS = 5000;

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
  const { kills, longest, bestRank, bestBefore } = arena.life;
  const facts = [
    `Length ${longest}`,
    formatTime(ending?.ms ?? 0),
    countOf(kills, "kill"),
    bestRank && `Best rank ${bestRank}`,
  ];
  const text = ending ? facts.flatMap((fact) => (fact ? [fact.replaceAll(" ", "\u00a0")] : [])).join(" · ") : "";
  const best = arena.beatBest ? "Your best yet!" : describeShortfall(longest, bestBefore);
  setText(find("#ending-best"), ending ? best : "");
  setText(find("#ending-title"), title);
  setText(find("#ending-text"), text);
  setText(find("#announcer"), playing ? "" : `${title}. ${text}. ${best}`);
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
function captionFor({ mine, playing, lives }, now) {
  if (!mine) return playing ? "Finding a safe place…" : "";
  if (isTextField(document.activeElement)) return "You are typing. Press Esc to steer.";
  if (lives > 1 || now - mine.since > 3 * HINT_MS) return "";
  if (now - mine.since < HINT_MS)
    return touchScreen.matches ? "Swipe to steer." : "Steer with the arrow keys or W A S D.";
  if (mine.body.length <= 3) return "Eat, and you can boost.";
  return `Hold ${touchScreen.matches ? "the bolt" : "Space"} to boost, and cut them off.`;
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
function leaderRow(rank, { name, color, bot, bounty }, length, mine) {
  const emblem = make("span", "");
  paintEmblem(emblem, color);
  const parts = [
    make("span", "rank", rank),
    emblem,
    make("bdi", "", name),
    bot &&
      make(
        "small",
        bounty ? { className: "bot bounty", title: `A bounty: get it, and grow by ${bounty}` } : "bot",
        "bot",
      ),
  ];
  return make("li", mine ? "mine" : "", ...parts, make("b", "", length));
}

/** @param {Arena} arena */
export function renderProfile({ name, color }) {
  find("#name", HTMLInputElement).value = name;
  find(`[name=color][value="${color}"]`, HTMLInputElement).checked = true;
}
