import { Ping } from "../model/ping.js";
import { renderPing } from "../view/connection.js";
import { toast } from "../view/toast.js";
import { askHealth } from "./api.js";

/** @import { ConnectionState, Goodbye } from "../model/protocol.js" */

const HEARTBEAT_MS = 2000;
const SILENT_HEARTBEATS = 3; // then the connection is taken for dead
// Several, because the first also measures the drawing of the page.
const FIRST_PINGS_MS = [0, 250, 500];
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 3000;
const HEALTH_POLL_MS = 1000;

const STOPPED = {
  code: "shutdown",
  message:
    "The host is stopping or restarting it. Your games and scores are saved. This page will say when it is back.",
};
const BACK = { code: "restarted", message: "It was restarted. Your games and scores were saved, and you can play on." };

/** How long to leave a full server alone. Chance keeps a crowd from coming back all at once. */
export function busyPauseMs() {
  return 2000 + 2000 * Math.random();
}

export async function serverIsUp() {
  return (await askHealth()) === "ok";
}

/**
 * @template Message
 * @typedef {object} Listener
 * @property {() => Promise<string | Goodbye>} locate gives the socket's path, or why there is none. If it throws, it is asked again.
 * @property {(message: Message | ({type: "bye"} & Goodbye)) => void} message
 * @property {(ms: number) => void} pinged
 * @property {(state: ConnectionState) => void} lost
 */

/**
 * A game's WebSocket, which opens again by itself until the server says goodbye.
 * @template Command, Message
 */
export class Connection {
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #silence = 0;
  #failed = false;
  #ping = new Ping();

  /** @param {Listener<NoInfer<Message>>} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#heartbeat(), HEARTBEAT_MS);
    // A page kept for the back button must not hold its seat as if it were there.
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    this.#open();
  }

  /** @param {Command | {type: "ping"}} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  async #open() {
    const path = await this.#listener.locate().catch(() => undefined);
    if (!path) return this.#retry();
    if (typeof path !== "string") return this.#listener.message({ type: "bye", ...path });
    // Firefox waits ever longer after each socket that fails, so only a server that answers gets one.
    if (this.#failed && !(await askHealth())) return this.#retry();
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + path);
    this.#silence = 0;
    this.#ping = new Ping();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry();
  }

  /** @param {Message & {type?: string, code?: string, moved?: boolean, seconds?: number}} message */
  #receive(message) {
    this.#silence = 0;
    this.#retryMs = FIRST_RETRY_MS;
    if (message.type === "pong") {
      this.#ping.answered(performance.now());
      this.#listener.pinged(this.#ping.ms);
      return renderPing(this.#ping.ms);
    }
    if (message.type === "bye") {
      if (message.code === "slow") return; // the socket closes next, and a new one catches up
      if (message.moved) return this.#retry("reconnecting", 0); // another server has the game
      if (message.code === "busy") return this.#retry("waiting", busyPauseMs());
      this.#hangUp();
      if (message.code === "shutdown") return this.#awaitServer();
    }
    if (message.type === "stopping") toast(`The server is about to stop, in ${message.seconds} seconds at the latest.`);
    this.#listener.message(message);
    if (message.type === "snapshot") for (const ms of FIRST_PINGS_MS) setTimeout(() => this.#sendPing(), ms);
  }

  async #awaitServer() {
    this.#listener.message({ type: "bye", ...STOPPED });
    for (let up = false; !up; ) {
      await new Promise((resolve) => setTimeout(resolve, HEALTH_POLL_MS * (1 + Math.random())));
      up = await serverIsUp();
    }
    this.#listener.message({ type: "bye", ...BACK });
  }

  // Counting heartbeats and not seconds spares a background tab, whose timers are slowed.
  #heartbeat() {
    if (!this.#socket) return;
    if (++this.#silence >= SILENT_HEARTBEATS) this.#retry();
    else this.#sendPing();
  }

  #sendPing() {
    if (this.send({ type: "ping" })) this.#ping.sent(performance.now());
  }

  /** @param {ConnectionState} state */
  #retry(state = "reconnecting", pauseMs = this.#retryMs) {
    this.#failed = true;
    this.#hangUp();
    this.#listener.lost(state);
    setTimeout(() => this.#open(), pauseMs);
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
