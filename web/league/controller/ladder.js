// A ladder's page.

import { API, get } from "../../shared/controller/api.js";
import { find } from "../../shared/view/dom.js";
import { isolate } from "../../shared/view/words.js";
import { renderLadder } from "../view/ladder.js";
import { renderPlayed } from "../view/played.js";
import { count } from "../view/words.js";
import { fill, listenToPager, onClick, onSave } from "./forms.js";
import { ask, getAll, keepLoading, pageId } from "./page.js";

/** @import { LadderState, Tournament } from "../model/league.js" */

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
  fill(edit, { name: ladder.name, gamesPerHour: ladder.gamesPerHour, yardsticks: ladder.yardsticks });
});
const pager = listenToPager(reload);
find("#csv", HTMLAnchorElement).href = `${API}${path}/standings.csv`;

const change = (/** @type {object} */ body) => ask("PATCH", path, { body });
const edit = onSave(
  "#edit",
  ({ name, gamesPerHour }, data) => ({
    name,
    gamesPerHour: Number(gamesPerHour),
    yardsticks: data.getAll("yardsticks"),
  }),
  change,
  reload,
);
onClick("#pause", () => change({ paused: !ladder.paused }).then(reload));
onClick("#rebuild", async () => {
  const { games, corrected } = await ask("POST", `${path}/rebuild`);
  await reload();
  return `Rebuilt from ${count(games, "game")}: ${corrected ? `${count(corrected, "rating")} corrected` : "all were right"}.`;
});
onClick("#remove", async () => {
  /** @type {Tournament[]} */
  const tournaments = await getAll("/tournaments?");
  const seeded = tournaments.filter(({ seedFrom, status }) => seedFrom === pageId && ["open", "held"].includes(status));
  const seeds = seeded.map(({ name }) => ` ${isolate(name)} keeps the seeds that the ladder gives it now.`).join("");
  if (!confirm(`Delete this ladder, with its ratings and results? That cannot be undone.${seeds}`)) return;
  await ask("DELETE", path);
  location.assign("/league");
});
