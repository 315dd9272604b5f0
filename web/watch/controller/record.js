import { request } from "../../shared/controller/api.js";
import { GameRecord } from "../model/record.js";

/**
 * Yields a game's record each time that more of it has arrived. It waits for a queued game.
 * @param {string} path of the game
 * @param {AbortSignal} [signal]
 */
export async function* followRecord(path, signal) {
  const { body } = await request(`${path}/record`, { signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {GameRecord | undefined} */
  let record;
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      if (record) record.add(JSON.parse(line));
      else record = new GameRecord(JSON.parse(line));
    }
    if (record && !record.isEmpty) yield record;
  }
  if (!record?.end) throw new Error("The game could not be loaded.");
}
