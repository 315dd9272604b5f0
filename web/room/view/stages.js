import { make, refill } from "../../shared/view/build.js";
import { find, show } from "../../shared/view/dom.js";

/** @import { Room } from "../model/room.js" */

// The server writes the stages into the page.
const buttons = [...find("#stages").querySelectorAll("button")];

export const STAGES = buttons.map((button) => ({
  name: find("b", HTMLElement, button).textContent ?? "",
  about: button.dataset.about ?? "",
  apples: Number(button.dataset.apples),
}));

/** @param {boolean} [earned] */
export function makeStar(earned) {
  return make("span", earned ? "star earned" : "star");
}

/** @param {Room} room */
export function renderStages({ mode, settings, stars, isOwner }) {
  show(find("#stages"), mode === "stage");
  if (mode !== "stage") return;
  for (const [index, button] of buttons.entries()) {
    const [stage, earned] = [index + 1, stars[index + 1] ?? []];
    button.value = String(stage);
    button.disabled = !isOwner || (stage > 1 && !stars[index]?.[0] && stage !== settings?.stage);
    button.ariaCurrent = String(stage === settings?.stage);
    const row = find(".stars", HTMLElement, button);
    row.ariaLabel = `${earned.filter(Boolean).length} of 3 stars`;
    refill(row, ...[0, 1, 2].map((star) => makeStar(earned[star])));
  }
}
