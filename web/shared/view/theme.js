// These are missing under Node, where the unit tests run.
const prefersDark = globalThis.matchMedia?.("(prefers-color-scheme: dark)");
const prefersStill = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

const LIGHT = {
  tiles: ["#e3f1cd", "#d8eabd"],
  shadow: "#2c4a1030",
  text: "#1c2a1e",
  gauge: "#1c2a1ecc",
  hazard: "#8b2fe0",
  wall: "#55733f",
  beyond: "#a9c28c",
  pool: "#0e9bd8",
};
const DARK = {
  tiles: ["#1b2b30", "#17252a"],
  shadow: "#00000055",
  text: "#f1f6f0",
  gauge: "#000000bb",
  hazard: "#b07cf0",
  wall: "#47636c",
  beyond: "#0a1114",
  pool: "#38bdf8",
};

/** @typedef {typeof LIGHT} Palette */

export function isDark() {
  const chosen = document.documentElement.dataset.theme;
  return chosen ? chosen === "dark" : prefersDark.matches;
}

/** The colours of the canvas, which style sheets cannot reach. */
export function palette() {
  return isDark() ? DARK : LIGHT;
}

/** Snakes still glide with reduced motion; what only decorates stops. */
export function reducedMotion() {
  return prefersStill?.matches;
}

/** @param {() => void} listener */
export function onSystemThemeChange(listener) {
  prefersDark.addEventListener("change", listener);
}
