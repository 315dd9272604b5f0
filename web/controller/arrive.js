import { post } from "./api.js";
import { ROOMS_API } from "./connection.js";
import { preferences } from "./page.js";

/** @import { Settings } from "../model/protocol.js" */

/**
 * Finds the code of this page's room, and opens the room if the address asks for a new one.
 * @returns {Promise<string>}
 */
export async function findRoom() {
  const [, kind, name] = location.pathname.split("/");
  if (kind === "r") return name.toUpperCase();

  if (name !== "solo") {
    const code = await openRoom(name, {});
    history.replaceState(null, "", `/r/${code}`);
    return code;
  }
  // A solo game's code lives in the history entry: a reload finds it, and a bookmark does not.
  const earlier = history.state?.code;
  if (earlier && (await fetch(`${ROOMS_API}/${earlier}`)).ok) return earlier;
  const code = await openRoom(name, preferences.get("solo") ?? {}).catch(() => openRoom(name, {}));
  history.replaceState({ code }, "");
  return code;
}

/**
 * @param {string} mode
 * @param {Partial<Settings>} settings
 * @returns {Promise<string>}
 */
async function openRoom(mode, settings) {
  return (await post("/rooms", { mode, settings })).code;
}
