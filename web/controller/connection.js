import { API } from "./api.js";

/** @import { Command, ServerMessage } from "../model/protocol.js" */

export const ROOMS_API = `${API}/rooms`;

const HEARTBEAT_MS = 2000;
const SILENT_HEARTBEATS = 3; // then the connection is taken for dead
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 3000;
const LOOKUP_TIMEOUT_MS = 8000;

/**
 * @typedef {object} Listener
 * @property {() => URLSearchParams} wishes the name and colour to ask for
 * @property {(link: string) => void} found
 * @property {(message: ServerMessage) => void} message
 * @property {() => void} lost
 */

/** A room's WebSocket, which opens again by itself until the server says goodbye. */
export class Connection {
  #url;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #silence = 0;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.#url = `${ROOMS_API}/${encodeURIComponent(code)}`;
    this.#listener = listener;
    setInterval(() => this.#heartbeat(), HEARTBEAT_MS);
    // A page kept for the back button must not hold its seat as if it were there.
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    this.#open();
  }

  /** @param {Command} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  // A failed WebSocket does not say why, so ask first whether the room exists.
  async #open() {
    try {
      const response = await fetch(this.#url, { signal: AbortSignal.timeout(LOOKUP_TIMEOUT_MS) });
      if (response.status === 404) {
        this.#receive({ type: "bye", code: "closed", message: "This room has closed, or the server was restarted." });
        return;
      }
      if (!response.ok) throw new Error(response.statusText);
      this.#listener.found((await response.json()).link);
    } catch {
      this.#retry();
      return;
    }
    const origin = location.origin.replace("http", "ws");
    this.#socket = new WebSocket(`${origin}${this.#url}/socket?${this.#listener.wishes()}`);
    this.#silence = 0;
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#silence = 0;
    this.#retryMs = FIRST_RETRY_MS;
    if (message.type === "bye") {
      if (message.code === "slow") return; // the socket closes next, and a new one catches up
      this.#hangUp();
    }
    this.#listener.message(message);
  }

  // Counting heartbeats and not seconds spares a background tab, whose timers are slowed.
  #heartbeat() {
    if (!this.#socket) return;
    if (++this.#silence >= SILENT_HEARTBEATS) this.#retry();
    else this.send({ type: "ping" });
  }

  #retry() {
    this.#hangUp();
    this.#listener.lost();
    setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, MAX_RETRY_MS);
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
