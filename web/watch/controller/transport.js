// Playing, pausing and seeking, by button, key and pointer.

import { find } from "../../shared/view/dom.js";
import { cellUnder, renderPointer } from "../view/replay.js";

/** @import { Watch } from "./watch.js" */

/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  " ": "toggle",
  ArrowRight: "forward",
  End: "last",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  n: "next",
  p: "previous",
};

/** @param {Watch} watch */
export function listenToTransport({ replay, render }) {
  /** @type {Record<string, (now: number, stride: number) => void>} */
  const actions = {
    first: (now) => replay.seek(0, now),
    back: (now, stride) => replay.seek(replay.turn - stride, now),
    toggle: (now) => replay.toggle(now),
    forward: (now, stride) => replay.seek(replay.turn + stride, now),
    last: (now) => replay.seek(replay.record.lastTurn, now),
    slide: (now) => replay.seek(find("#seek", HTMLInputElement).valueAsNumber, now),
    faster: () => replay.hurry(1),
    slower: () => replay.hurry(-1),
    pace: () => {
      replay.speed = Number(find("#speed", HTMLSelectElement).value);
    },
    next: (now) => replay.goTo(replay.review.after(replay.turn, replay.moment), now),
    previous: (now) => replay.goTo(replay.review.before(replay.turn, replay.moment), now),
  };
  const act = (/** @type {string} */ action, shift = false) => {
    actions[action](performance.now(), shift ? 10 : 1);
    render();
  };

  for (const button of document.querySelectorAll("#transport [data-action]")) {
    button.addEventListener("click", () => act(button.getAttribute("data-action") ?? ""));
  }
  find("#seek").addEventListener("input", () => act("slide"));
  find("#speed").addEventListener("change", () => act("pace"));
  // A control keeps its own keys if Tab led to it, but not for having been clicked.
  let tabbed = true;
  addEventListener("pointerdown", () => {
    tabbed = false;
  });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    tabbed ||= key === "Tab";
    if (!KEYS[key] || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
    const isControl = target.matches(`select, [type=radio]${key === " " ? ", button, summary, [type=checkbox]" : ""}`);
    if (target.matches("dialog *, input:not([type])") || (isControl && tabbed)) return;
    if (isControl) target.blur();
    event.preventDefault();
    act(KEYS[key], event.shiftKey);
  });

  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
    find("#board").addEventListener(type, (event) => {
      // A finger leaves as it lifts, which is when it stops hiding the answer.
      if (type === "pointerleave" && event.pointerType === "touch") return;
      replay.pointer = type === "pointerleave" ? undefined : cellUnder(event, replay);
      renderPointer(replay);
    });
  }
}
