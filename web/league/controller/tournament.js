// A tournament's page. It asks for no result until the visitor does.

import { API, get } from "../../shared/controller/api.js";
import { find, show } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderTicks } from "../view/ticks.js";
import { renderTournament } from "../view/tournament.js";
import { describeDown, describeLeftOut } from "../view/words.js";
import { fill, listenToTicks, localTime, onClick, onSave, withOffset } from "./forms.js";
import { ask, getAll, keepLoading, keyring, pageId } from "./page.js";

/** @import { Badge, TournamentState } from "../model/league.js" */

const path = `/tournaments/${pageId}`;
let revealed = new URLSearchParams(location.search).has("results");
/** @type {TournamentState} */
let state;

const reload = keepLoading(async ({ host }) => {
  const asked = revealed;
  state = await get(asked ? path : `${path}?shown=0`);
  if (!asked && state.status === "running") {
    // With no game shown it would always seem to be running.
    state.status = (await get(`/tournaments?from=${pageId}&limit=1`)).items[0].status;
  }
  /** @type {Badge[]} */
  const bots = state.status === "open" ? await getAll("/bots?") : [];
  const ticks = bots
    .filter(({ id }) => host || keyring.tokenOf(id) !== undefined)
    .map(({ id, name, status, yardstick }) => ({
      path: `${path}/bots/${id}`,
      name,
      note: status === "active" ? yardstick && "built-in" : status,
      checked: state.entrants.some(({ bot }) => bot.id === id),
      disabled: state.everyone && status === "active" && !yardstick,
    }))
    .filter(({ disabled }) => !disabled);
  renderTournament(state, asked);
  renderTicks(find("#enterable"), ticks);
  show(find("#enter-box"), ticks.length);
  fill(edit, { name: state.name, deadline: localTime(state.deadline) });
});

find("#projector", HTMLAnchorElement).href = `/league${path}/projector`;
find("#csv", HTMLAnchorElement).href = `${API}${path}/standings.csv`;
listenToTicks("#enterable", reload);
onClick("#reveal", () => {
  revealed = !revealed;
  history.replaceState(null, "", revealed ? "?results" : location.pathname);
  return reload();
});

const edit = onSave(
  "#edit",
  ({ name, deadline }) => ({ name, deadline: deadline ? withOffset(deadline) : undefined }),
  (body) => ask("PATCH", path, { body }),
  reload,
);
onClick("#start", async () => {
  toast("Trying every entrant…");
  const tried = await ask("POST", `${path}/trial`);
  await reload();
  const question = ["Close entry, and start the tournament now?", describeDown(tried), describeLeftOut(tried)];
  if (!confirm(question.filter(Boolean).join(" "))) return;
  await ask("POST", `${path}/start`);
  await reload();
});
onClick("#remove", async () => {
  if (!confirm("Delete this tournament, with its results? That cannot be undone.")) return;
  await ask("DELETE", path);
  location.assign("/league");
});
