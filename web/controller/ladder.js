// A ladder's page.

import { find } from "../view/dom.js";
import { renderLadder } from "../view/ladder.js";
import { count } from "../view/league-words.js";
import { renderPlayed } from "../view/played.js";
import { API, get } from "./api.js";
import { fillOnce, listenToPager, onClick, onSubmit } from "./league-forms.js";
import { ask, getAll, keepLoading, pageId } from "./league-page.js";

/** @import { LadderState } from "../model/league.js" */

const GAMES_SHOWN = 8;
const path = `/ladders/${pageId}`;
/** @type {LadderState} */
let ladder;

const reload = keepLoading(async () => {
  const [state, standings, games] = await Promise.all([
    get(path),
    getAll(`${path}/standings?`),
    get(`${path}/games?limit=${GAMES_SHOWN}&from=${pager.from}`),
  ]);
  [ladder, pager.next] = [state, games.next];
  renderLadder(ladder, standings);
  renderPlayed(games, pager.from === 0);
  fillOnce(edit, { name: ladder.name, gamesPerHour: ladder.gamesPerHour, yardsticks: ladder.yardsticks });
});
const pager = listenToPager(reload);
find("#csv", HTMLAnchorElement).href = `${API}${path}/standings.csv`;

/** @param {object} body */
async function change(body) {
  await ask("PATCH", path, { body });
  await reload();
}

const edit = onSubmit("#edit", async ({ name, gamesPerHour }, data) => {
  await change({ name, gamesPerHour: Number(gamesPerHour), yardsticks: data.getAll("yardsticks") });
  return "Saved.";
});
onClick("#pause", () => change({ paused: !ladder.paused }));
onClick("#rebuild", async () => {
  const { games, corrected } = await ask("POST", `${path}/rebuild`);
  await reload();
  return `Rebuilt from ${count(games, "game")}: ${corrected ? `${count(corrected, "rating")} corrected` : "all were right"}.`;
});
onClick("#remove", async () => {
  if (!confirm("Delete this ladder, with its ratings and results? That cannot be undone.")) return;
  await ask("DELETE", path);
  location.assign("/league");
});
