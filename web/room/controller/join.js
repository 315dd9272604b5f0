import { API, explain, post, Refusal, request, withJSON } from "../../shared/controller/api.js";
import { busyPauseMs, serverIsUp } from "../../shared/controller/connection.js";
import { preferences } from "../../shared/controller/page.js";
import { STAGES } from "../view/stages.js";

/** @import { ConnectionState, Goodbye, Mode, Settings } from "../../shared/model/protocol.js" */

const LOOKUP_TIMEOUT_MS = 8000;

/**
 * Finds the code of this page's room, and opens the room if the address asks for a new one.
 * @param {(state: ConnectionState) => void} wait is called each time that the server is full or down
 * @param {Partial<Settings>} [wanted] for a solo game, in place of the usual
 * @returns {Promise<string>}
 */
export async function findRoom(wait, wanted) {
  const [, kind, name] = location.pathname.split("/");
  if (kind === "r") return name.toUpperCase();

  if (!["solo", "daily", "stage"].includes(name)) {
    const code = await openRoom(name, {}, wait);
    history.replaceState(null, "", `/r/${code}${location.search}`);
    return code;
  }
  // The code of a game for one lives in the history entry: a reload finds it, and a bookmark does not.
  const earlier = history.state?.code;
  if (earlier && (await lookUpRoom(earlier))) return earlier;
  const open = (/** @type {Partial<Settings> | undefined} */ settings) =>
    openRoom(name, { ...settings, waitForKey: true }, wait);
  const usual = {
    solo: wanted ?? preferences.get("solo"),
    stage: { stage: Math.min(preferences.nextStage, STAGES.length) },
  }[name];
  const code = await open(usual).catch(() => open({}));
  history.replaceState({ code }, "");
  return code;
}

/**
 * @param {string} code
 * @returns {Promise<{link: string, server?: string, socket: string} | undefined>} nothing if it has closed
 */
export async function lookUpRoom(code) {
  const path = `/rooms/${encodeURIComponent(code)}`;
  try {
    const response = await request(path, { signal: AbortSignal.timeout(LOOKUP_TIMEOUT_MS) });
    const { link, server } = await response.json();
    return { link, server, socket: `${API}${path}/socket` };
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  }
}

/**
 * @param {unknown} error
 * @returns {Goodbye | undefined} nothing if it may pass by itself
 */
export function goodbyeFor(error) {
  const code = error instanceof Refusal && { 403: "banned", 429: "limit" }[error.status];
  return code ? { code, message: explain(error) } : undefined;
}

/**
 * Opens a lost room again under its code, so that its people and its link find it.
 * @param {string} code
 * @param {Mode} mode
 * @param {Settings} settings
 */
export function reopenRoom(code, mode, settings) {
  const reopen = (/** @type {Partial<Settings>} */ settings) =>
    request(`/rooms/${code}`, withJSON("PUT", { mode, settings }));
  // A room that began from a position can have settings that no other may.
  return reopen({ ...settings, seats: undefined }).catch(() => reopen({}));
}

/**
 * @param {string} mode
 * @param {Partial<Settings>} settings
 * @param {(state: ConnectionState) => void} wait
 * @returns {Promise<string>}
 */
async function openRoom(mode, settings, wait) {
  for (;;) {
    try {
      return (await post("/rooms", { mode, settings })).code;
    } catch (error) {
      const status = error instanceof Refusal ? error.status : undefined;
      if (status && status <= 500) throw error;
      wait(status === 503 && (await serverIsUp()) ? "waiting" : "away");
      await new Promise((resolve) => setTimeout(resolve, busyPauseMs()));
    }
  }
}
