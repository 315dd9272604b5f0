import { make } from "./build.js";
import { paintEmblem, SKINS } from "./skins.js";

/**
 * Returns a radio button for each colour that a snake can have.
 * @param {string} name
 */
export function makeSwatches(name) {
  return SKINS.map((skin, color) => {
    const emblem = make("span", "");
    paintEmblem(emblem, color);
    const radio = make("input", { type: "radio", name, value: String(color), ariaLabel: skin.name });
    return make("label", { title: skin.name }, radio, emblem);
  });
}
