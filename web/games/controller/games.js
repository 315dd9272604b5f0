// The page of stored games and high scores.

import { explain, get } from "../../shared/controller/api.js";
import { find, setText } from "../../shared/view/dom.js";
import { renderGames, renderScores } from "../view/games.js";
import "../../shared/controller/open-game.js";

/** @import { GameList } from "../model/archive.js" */

const address = new URLSearchParams(location.search);
const [lists, tables] = [find("#lists"), find("#tables", HTMLSelectElement)];

/** @type {GameList} */
let list = { games: [] };
// Only the latest answer of each kind is shown.
const requests = { games: 0, scores: 0 };

/** @param {boolean} more whether to add to those that are shown */
async function loadGames(more) {
  const [mine, request] = [address.get("list") === "mine", ++requests.games];
  find(`[name=list][value=${mine ? "mine" : "recent"}]`, HTMLInputElement).checked = true;
  try {
    /** @type {GameList} */
    const page = await get(`/games?mine=${mine}&before=${more ? list.next : 0}`);
    if (request !== requests.games) return;
    list = { ...page, games: more ? [...list.games, ...page.games] : page.games };
    renderGames(list, mine);
  } catch (error) {
    setText(find("#games-status"), explain(error));
  }
}

async function loadScores() {
  const request = ++requests.scores;
  try {
    const scores = await get(`/scores?${new URLSearchParams({ settings: address.get("scores") ?? "" })}`);
    if (request === requests.scores) renderScores(scores);
  } catch (error) {
    setText(find("#scores-status"), explain(error));
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  address.set(key, value);
  history.replaceState(null, "", `?${address}`);
}

lists.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) remember("list", target.value);
  loadGames(false);
});
tables.addEventListener("change", () => {
  remember("scores", tables.value);
  loadScores();
});
find("#more").addEventListener("click", () => loadGames(true));
await Promise.all([loadGames(false), loadScores()]);
// The list has pushed the scores down since the browser went to them.
if (location.hash === "#scores") find("#scores").scrollIntoView();
