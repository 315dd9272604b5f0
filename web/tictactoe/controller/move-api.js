/** @import { TicTacToe } from "../model/tictactoe.js" */

const TIMEOUT_MS = 10_000;

let lastId = 0;

/** The server's word on a game that cannot be played. */
export class Refusal extends Error {}

/**
 * Text from the address goes into a shell command on the page, so quotes are escaped too.
 * @param {string} move
 */
export function encodeMove(move) {
  return encodeURIComponent(move).replaceAll("'", "%27");
}

/**
 * Sends the game to a route, and records the exchange.
 * @param {TicTacToe} game
 * @param {string} route
 * @param {AbortSignal} signal
 */
export async function ask(game, route, signal) {
  const query = game.moves.map((move) => `m=${encodeMove(move)}`).join("&");
  const url = `/api/v1/game/${route}${query && "?"}${query}`;
  const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) });
  const body = await response.text();
  signal.throwIfAborted();
  game.record({ id: ++lastId, route, url, status: response.status, body });
  const answer = JSON.parse(body);
  if (!response.ok) throw response.status === 400 ? new Refusal(answer.detail) : new Error(answer.detail);
  return answer;
}
