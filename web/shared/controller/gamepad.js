/** @import { Direction } from "../model/protocol.js" */

/** @typedef {{way?: Direction, pressed: boolean}} Held */

// These are indexes in the standard layout.
/** @type {[number, Direction][]} */
const D_PAD = [
  [12, "n"],
  [13, "s"],
  [14, "w"],
  [15, "e"],
];
const [MAIN_BUTTON, START_BUTTON] = [0, 9];
const STICK_THRESHOLD = 0.6;

/**
 * @param {Gamepad} pad
 * @returns {Held}
 */
function read({ buttons, axes: [x = 0, y = 0] }) {
  const pressed = [MAIN_BUTTON, START_BUTTON].some((index) => buttons[index]?.pressed);
  const way = D_PAD.find(([index]) => buttons[index]?.pressed)?.[1];
  if (way || Math.hypot(x, y) < STICK_THRESHOLD) return { way, pressed };
  if (Math.abs(x) > Math.abs(y)) return { way: x > 0 ? "e" : "w", pressed };
  return { way: y > 0 ? "s" : "n", pressed };
}

/**
 * Gamepads have no events, so this returns what to call on every frame. They are numbered from 0.
 * @param {(way: Direction, pad: number) => void} steer
 * @param {(pressed: boolean, pad: number) => void} press is told when the main button goes down or up
 */
export function listenToGamepads(steer, press) {
  /** @type {Held[]} */
  const held = [];
  return () => {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    for (const [number, pad] of pads.entries()) {
      const [was, now] = [held[number], read(pad)];
      held[number] = now;
      if (now.way && now.way !== was?.way) steer(now.way, number);
      if (now.pressed !== Boolean(was?.pressed)) press(now.pressed, number);
    }
  };
}
