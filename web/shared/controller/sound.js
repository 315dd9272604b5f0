import { playSound, unlockSound } from "../view/sound.js";
import { preferences } from "./page.js";

for (const type of ["keydown", "pointerup"]) addEventListener(type, unlockSound);

/**
 * @param {import("../view/sound.js").Sound} sound
 * @param {number} [semitones] higher than usual
 */
export function cue(sound, semitones) {
  if (!preferences.get("silent")) playSound(sound, semitones);
}
