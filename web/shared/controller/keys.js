/** @import { Move } from "../model/protocol.js" */

// Keys go by position, so W A S D is a cluster on every layout.

/** @type {Record<string, Move>} */
export const RIGHT_HAND = {
  ArrowUp: "n",
  ArrowRight: "e",
  ArrowDown: "s",
  ArrowLeft: "w",
  Comma: "left",
  Period: "right",
};

/** @type {Record<string, Move>} */
export const LEFT_HAND = { KeyW: "n", KeyD: "e", KeyS: "s", KeyA: "w", KeyQ: "left", KeyE: "right" };
