// What the front page tells a player of today, and of where they left off.

import { find, setText } from "../../shared/view/dom.js";
import { MEDALS } from "../../shared/view/scores.js";
import { asSentence, countOf, isolate, listOf } from "../../shared/view/words.js";

/** @import { Challenge } from "../../shared/model/player.js" */

/** @param {number} stage the first that has not been won */
export function renderNextStage(stage) {
  const line = find("#next-stage");
  const name = line.dataset.names?.split("|")[stage - 1];
  if (stage > 1) setText(line, name ? `Next: stage ${stage}, ${name}` : "You have won every stage");
}

/** @param {Challenge} challenge */
export function renderChallenge({ twists, mine, streak }) {
  const today = mine
    ? `${MEDALS[mine.medal - 1]?.sign ?? ""} ${countOf(mine.points, "apple")}`.trim()
    : asSentence(listOf(twists));
  setText(find("#today"), streak > 0 ? `${today} · 🔥\u00a0${countOf(streak, "day")}` : today);
}

/**
 * @param {string} name
 * @param {{players: number, arena: number, names?: string[]}} online
 */
export function renderWelcome(name, { players, arena, names = [] }) {
  const more = arena - names.length;
  const inArena = listOf([...names.map(isolate), ...(more > 0 ? [`${more} more`] : [])]);
  const count = players === 0 ? "Nobody else is playing now" : `${players} playing now`;
  setText(find("#tagline"), `Hello, ${isolate(name)}. ${count}${arena > 0 ? `, with ${inArena} in the arena` : ""}.`);
}
