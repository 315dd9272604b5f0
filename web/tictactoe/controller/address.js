// The page's address holds its game, so that it can be shared and reloaded.

import { MOVE_ROUTES } from "../model/tictactoe.js";
import { encodeMove } from "./move-api.js";

/** @import { Level, TicTacToe } from "../model/tictactoe.js" */

/** @param {TicTacToe} game */
export function readAddress(game) {
  const query = new URLSearchParams(location.search.toLowerCase());
  const level = query.get("level") ?? "";
  game.level = Object.hasOwn(MOVE_ROUTES, level) ? /** @type {Level} */ (level) : "simple";
  game.side = query.get("side") === "o" ? "o" : "x";
  game.hints = query.get("hints") === "1";
  const moves = query.getAll("m").flatMap((list) => list.split(","));
  game.restartFrom(moves.map((move) => move.trim()).filter(Boolean));
}

/** @param {TicTacToe} game */
export function addressOf({ moves, level, side, hints }) {
  const played = moves.length > 0 ? `m=${moves.map(encodeMove).join(",")}&` : "";
  return `?${played}level=${level}&side=${side}${hints ? "&hints=1" : ""}`;
}
