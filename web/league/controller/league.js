// The league's front page: entering a bot, and the host's forms.

import { get } from "../../shared/controller/api.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { isolate } from "../../shared/view/words.js";
import { renderBots, renderLadders, renderOverview, renderTournaments } from "../view/league.js";
import { describeTrial } from "../view/words.js";
import { fill, listenToSecret, localTime, onSave, onSubmit, withOffset } from "./forms.js";
import { ask, getAll, keepLoading, keyring } from "./page.js";

const BEST_SHOWN = 10;
const WEEK_MS = 7 * 24 * 3600_000;

const reload = keepLoading(async (overview) => {
  const [ladders, tournaments, bots] = await Promise.all(["/ladders?", "/tournaments?", "/bots?"].map(getAll));
  const tables = await Promise.all(ladders.map(({ id }) => get(`/ladders/${id}/standings?limit=${BEST_SHOWN}`)));
  renderOverview(overview);
  renderLadders(ladders.map((ladder, index) => ({ ladder, best: tables[index].items })));
  renderTournaments(tournaments);
  renderBots(bots, ({ id }) => keyring.tokenOf(id) !== undefined);
  if (overview.host) fill(policy, { entry: overview.entry, networks: overview.networks?.join(", ") ?? "" });
});

const showSecret = listenToSecret();
const entry = onSubmit("#enter", async (body) => {
  show(find("#entered"), false);
  const bot = await ask("POST", "/bots", { body });
  keyring.keep(bot.id, bot.token);
  setText(find("#entered-answer"), `${isolate(bot.name)} is in. ${describeTrial(bot.trial)}`);
  showSecret(bot.link);
  find("#entered-page", HTMLAnchorElement).href = `/league/bots/${bot.id}`;
  entry.reset();
  await reload();
  show(find("#entered"), true);
  find("#entered").focus();
});

const policy = onSave(
  "#policy",
  ({ entry, inviteCode, networks }) => ({
    entry,
    inviteCode: inviteCode || undefined,
    networks: networks.split(/[\s,;]+/).filter(Boolean),
  }),
  (body) => ask("PATCH", "/league", { body }),
  reload,
);

/** @param {Record<string, string>} fields */
function rulesOf({ ruleset, map, size, timeoutMs, hazardDamage }) {
  const side = Number(size) || undefined;
  const damage = hazardDamage ? Number(hazardDamage) : undefined;
  return { ruleset, map, width: side, height: side, timeoutMs: Number(timeoutMs), hazardDamage: damage };
}

const newLadder = onSubmit("#new-ladder", async (fields, data) => {
  const body = {
    name: fields.name,
    rules: rulesOf(fields),
    seats: Number(fields.seats),
    gamesPerHour: Number(fields.gamesPerHour),
    yardsticks: data.getAll("yardsticks"),
  };
  location.assign(`/league/ladders/${(await ask("POST", "/ladders", { body })).id}`);
});
fill(newLadder, { yardsticks: ["random", "simple", "expert:medium"] });

const newTournament = onSubmit("#new-tournament", async (fields) => {
  const body = {
    name: fields.name,
    deadline: withOffset(fields.deadline),
    ...(fields.format === "heats" ? { format: "elimination", seats: 4 } : { format: fields.format }),
    bestOf: Number(fields.bestOf),
    replays: Number(fields.replays),
    rules: rulesOf(fields),
    seedFrom: Number(fields.seedFrom) || undefined,
    everyone: Boolean(fields.everyone),
  };
  location.assign(`/league/tournaments/${(await ask("POST", "/tournaments", { body })).id}`);
});
fill(newTournament, { deadline: localTime(Date.now() + WEEK_MS) });
