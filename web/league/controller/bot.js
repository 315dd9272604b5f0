// A bot's page, and what its owner can do there.

import { get, request } from "../../shared/controller/api.js";
import { find, show } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderPlayed } from "../view/played.js";
import { renderBot, renderProfile } from "../view/profile.js";
import { renderTicks } from "../view/ticks.js";
import { describeTrial } from "../view/words.js";
import { fill, listenToPager, listenToSecret, listenToTicks, onClick, onSave } from "./forms.js";
import { ask, getAll, keepLoading, keyring, pageId } from "./page.js";

/** @import { Bot, Ladder, Tournament } from "../model/league.js" */

const GAMES_SHOWN = 8;
// A profile costs the server more than the other pages do.
const REFRESH_MS = 5000;
const path = `/bots/${pageId}`;
const asOwner = { bot: pageId };
let chosenLadder = Number(new URLSearchParams(location.search).get("ladder"));
/** @type {Bot} */
let bot;

/** Moves a secret link's token out of the address, which gets shown and passed on. */
async function takeToken() {
  const token = location.hash.slice(1);
  if (!token) return;
  // An old link must not replace a newer secret.
  const { url } = await (await request(path, { headers: { Authorization: `Bearer ${token}` } })).json();
  if (url) keyring.keep(pageId, token);
  else toast("That secret link is wrong, or has been replaced.");
  history.replaceState(null, "", location.pathname + location.search);
}

const reload = keepLoading(async ({ link }) => {
  await takeToken();
  /** @type {Ladder[]} */
  const ladders = await getAll("/ladders?");
  bot = await ask("GET", path, asOwner);
  const [ladder] = [chosenLadder, bot.ladders?.[0], ladders[0]?.id].flatMap(
    (id) => ladders.find((l) => l.id === id) ?? [],
  );
  const profile = ladder && (await get(`/ladders/${ladder.id}${path}`));
  // Tournament games are listed only on request: they may not have been shown yet.
  const which = find("[name=which]:checked", HTMLInputElement).value;
  const filter = which === "tournaments" ? "tournaments=true" : `ladder=${ladder?.id ?? 0}`;
  const games = await get(`${path}/games?${filter}&lost=${which === "lost"}&limit=${GAMES_SHOWN}&from=${pager.from}`);
  pager.next = games.next;
  if (bot.url) await loadOwnersPart(bot.url, ladders, link);
  renderBot(bot);
  renderProfile(ladders, ladder, profile);
  renderPlayed(games, pager.from === 0, pageId);
}, REFRESH_MS);

/**
 * @param {string} url
 * @param {Ladder[]} ladders
 * @param {string} league its link, which unlike this page's own works on other computers
 */
async function loadOwnersPart(url, ladders, league) {
  /** @type {Tournament[][]} */
  const [tournaments, entered] = await Promise.all(["/tournaments?", `/tournaments?bot=${pageId}&`].map(getAll));
  const ticks = [
    ...ladders.map(({ id, name }) => ({
      path: `/ladders/${id}${path}`,
      name,
      checked: Boolean(bot.ladders?.includes(id)),
    })),
    ...tournaments
      .filter(({ status }) => status === "open")
      .map(({ id, name, everyone }) => {
        const disabled = everyone && bot.status === "active";
        const checked = disabled || entered.some((other) => other.id === id);
        return {
          path: `/tournaments/${id}${path}`,
          name,
          note: disabled ? "every active bot plays" : "tournament",
          checked,
          disabled,
        };
      }),
  ];
  renderTicks(find("#contests"), ticks);
  show(find("#contests-box"), ticks.length);
  fill(edit, { name: bot.name, url, maxGames: bot.maxGames });
  const token = keyring.tokenOf(pageId);
  showSecret(token ? `${league}${path}#${token}` : "");
  show(find("#forget"), token !== undefined);
}

const pager = listenToPager(reload);
const showSecret = listenToSecret();
listenToTicks("#contests", reload);
addEventListener("hashchange", reload);
find("#which").addEventListener("change", () => {
  pager.from = 0;
  reload();
});
find("#ladder").addEventListener("change", () => {
  chosenLadder = Number(find("#ladder", HTMLSelectElement).value);
  pager.from = 0;
  history.replaceState(null, "", `?ladder=${chosenLadder}`);
  reload();
});

const change = (/** @type {object} */ body) => ask("PATCH", path, { body, ...asOwner });
const edit = onSave("#edit", ({ name, url, maxGames }) => ({ name, url, maxGames: Number(maxGames) }), change, reload);
onClick("#pause", () => change({ paused: bot.status !== "paused" }).then(reload));
onClick("#try", async () => {
  const { trial } = await ask("POST", `${path}/trial`, asOwner);
  await reload();
  return trial.problem ? "It failed its trial." : describeTrial(trial);
});
onClick("#renew", async () => {
  if (!confirm("Make a new secret link? The old one will stop working.")) return;
  keyring.keep(pageId, (await ask("POST", `${path}/token`, asOwner)).token);
  await reload();
  return "The bot has a new secret link.";
});
onClick("#forget", async () => {
  if (!confirm("Forget the secret link here? You will need your own copy of it to edit the bot.")) return;
  await ask("DELETE", `${path}/owner`, asOwner);
  keyring.forget(pageId);
  await reload();
});
onClick("#remove", async () => {
  if (!confirm("Remove this bot from the league? That cannot be undone.")) return;
  await ask("DELETE", path, asOwner);
  keyring.forget(pageId);
  location.assign("/league");
});
