// What a page shows of its connection: the ping, a loss, and the notice that takes the game's place.

import { find, setText, show } from "./dom.js";

/** @import { ConnectionState, Goodbye } from "../model/protocol.js" */

const POOR_PING_MS = 250;

/** @type {Record<string, {title: string, retry?: string}>} */
const FAREWELLS = {
  kicked: { title: "Removed from the room", retry: "Try again" },
  replaced: { title: "Open in another tab", retry: "Play here" },
  private: { title: "A solo game" },
  full: { title: "Room full", retry: "Try again" },
  closed: { title: "Room closed" },
  gameClosed: { title: "Game closed", retry: "Play again" },
  idle: { title: "Still there?", retry: "Play again" },
  failed: { title: "Could not start", retry: "Try again" },
  busy: { title: "The server is full" },
  away: { title: "Waiting for the server" },
  limit: { title: "Too much at once", retry: "Try again" },
  banned: { title: "Banned" },
  lost: { title: "Room closed", retry: "Reopen the room" },
  crashed: { title: "Something went wrong", retry: "Play on" },
  shutdown: { title: "The server has stopped" },
  restarted: { title: "The server is back", retry: "Continue" },
};

/** @type {Partial<Record<ConnectionState, Goodbye>>} */
const WAITS = {
  waiting: {
    code: "busy",
    message:
      "It has all the players that it can keep smooth. Stay on this page, and you are in as soon as there is a place.",
  },
  away: {
    code: "away",
    message: "It is being restarted, or cannot be reached. Stay on this page, and you are in as soon as it is back.",
  },
};

/**
 * @param {ConnectionState} state
 * @param {Goodbye | undefined} goodbye
 * @param {boolean} restarts whether a new game is only a reload away
 * @returns {boolean} whether a notice stands in the game's place
 */
export function renderConnection(state, goodbye, restarts) {
  const notice = goodbye ?? WAITS[state];
  show(find("#loading"), false);
  const status = find("#connection");
  show(status, state !== "connected" && !notice);
  setText(status, state === "reconnecting" ? "Connection lost. Reconnecting…" : "Connecting…");
  if (state !== "connected" || notice) show(find("#ping"), false);
  show(find("#farewell"), notice);
  if (!notice) return false;

  const { title, retry } = FAREWELLS[restarts && notice.code === "closed" ? "gameClosed" : notice.code] ?? {
    title: "Disconnected",
    retry: "Join again",
  };
  const heading = find("#farewell-title");
  const isNews = heading.dataset.code !== notice.code;
  heading.dataset.code = notice.code;
  setText(heading, title);
  setText(find("#farewell-text"), notice.message);
  show(find("#rejoin"), retry);
  setText(find("#rejoin"), retry ?? "");
  if (isNews) heading.focus();
  return true;
}

/** @param {number} ms */
export function renderPing(ms) {
  const ping = find("#ping");
  show(ping, ms >= POOR_PING_MS);
  setText(find("#ping-ms"), `${Math.max(Math.round(ms), 1)} ms`);
}
