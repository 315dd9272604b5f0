import { API, post, Refusal } from "./api.js";
import { busyPauseMs } from "./connection.js";
import { preferences } from "./page.js";

/** @import { Settings } from "../model/protocol.js" */

const LOOKUP_TIMEOUT_MS = 8000;

/**
 * Finds the code of this page's room, and opens the room if the address asks for a new one.
 * @param {() => void} wait is called each time that the server is full
 * @returns {Promise<string>}
 */
export async function findRoom(wait) {
  const [, kind, name] = location.pathname.split("/");
  if (kind === "r") return name.toUpperCase();

  if (name !== "solo") {
    const code = await openRoom(name, {}, wait);
    history.replaceState(null, "", `/r/${code}`);
    return code;
  }
  // A solo game's code lives in the history entry: a reload finds it, and a bookmark does not.
  const earlier = history.state?.code;
  if (earlier && (await lookUpRoom(earlier))) return earlier;
  const code = await openRoom(name, preferences.get("solo") ?? {}, wait).catch(() => openRoom(name, {}, wait));
  history.replaceState({ code }, "");
  return code;
}

/**
 * @param {string} code
 * @returns {Promise<{link: string, socket: string} | undefined>} nothing if it has closed
 */
export async function lookUpRoom(code) {
  const path = `${API}/rooms/${encodeURIComponent(code)}`;
  const response = await fetch(path, { signal: AbortSignal.timeout(LOOKUP_TIMEOUT_MS) });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(response.statusText);
  return { link: (await response.json()).link, socket: `${path}/socket` };
}

/**
 * @param {string} mode
 * @param {Partial<Settings>} settings
 * @param {() => void} wait
 * @returns {Promise<string>}
 */
async function openRoom(mode, settings, wait) {
  for (;;) {
    try {
      return (await post("/rooms", { mode, settings })).code;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 503)) throw error;
      wait();
      await new Promise((resolve) => setTimeout(resolve, busyPauseMs()));
    }
  }
}
