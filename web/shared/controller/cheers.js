// The words, sounds and buzzes that every game celebrates with.

import { Cheers } from "../model/cheers.js";
import { reducedMotion } from "../view/theme.js";
import { isolate } from "../view/words.js";
import { preferences } from "./page.js";
import { cue } from "./sound.js";

/** @import { Cell } from "../model/protocol.js" */

export const cheers = new Cheers();

/** @param {number[]} pattern milliseconds on and off */
function buzz(pattern) {
  if (!preferences.get("silent") && !reducedMotion() && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(pattern);
}

/**
 * @param {Cell} cell
 * @param {number} points
 * @param {number} now
 */
export function cheerMeal(cell, points, now) {
  cheers.add({ cell, since: now, text: `+${points}` });
  cue("eat", cheers.noteMeal(now));
}

/**
 * @param {Cell} cell
 * @param {string} name the victim's
 * @param {number} reward or 0
 * @param {number} now
 */
export function cheerKill(cell, name, reward, now) {
  cheers.add({ cell, since: now, text: `You got ${isolate(name)}${reward ? ` +${reward}` : ""}`, big: true });
  cue("kill");
  buzz([30, 40, 60]);
}

export function mournCrash() {
  cue("crash");
  buzz([150]);
}

/**
 * @param {Cell} cell
 * @param {number} now
 */
export function cheerNearMiss(cell, now) {
  cheers.add({ cell, since: now, text: "Close!" });
  cue("miss");
}

/**
 * @param {Cell} cell
 * @param {string} text
 * @param {number} now
 */
export function cheerFeat(cell, text, now) {
  cheers.add({ cell, since: now, text, big: true });
  cue("feat");
  buzz([40]);
}
