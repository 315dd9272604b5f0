// The host's page: the database's health, who is playing, the queue, bans, and the switch for chat.

import { onSubmit } from "../../league/controller/forms.js";
import { keepShowing } from "../../league/controller/page.js";
import { explain, get, post, request, withJSON } from "../../shared/controller/api.js";
import { find, setText } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderConfirm, renderHealth, renderPeople, renderQueue, renderRules } from "../view/host.js";

/** @import { Person } from "../view/host.js" */

const search = find("#search", HTMLInputElement);
const dialog = find("#confirm", HTMLDialogElement);
const queue = document.querySelector("#queue");
/** @type {Person[]} */
let people = [];
let chosen = 0;

const reload = keepShowing(async () => {
  const query = new URLSearchParams({ search: search.value });
  const [rules, list, health] = await Promise.all([get("/house"), get(`/house/people?${query}`), get("/house/health")]);
  renderHealth(health);
  // The queue is in the database, whose failure is shown above.
  if (queue && health.ready) await get("/queue?limit=8").then(renderQueue);
  people = list.people;
  renderRules(rules);
  renderPeople(list, search.value !== "");
});

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function change(path, options) {
  await request(path, options).catch((error) => toast(explain(error)));
  await reload();
}

search.addEventListener("input", reload);
find("#search-form").addEventListener("submit", (event) => event.preventDefault());
find("#chat").addEventListener("change", () =>
  change("/house", withJSON("PATCH", { chat: find("#chat").matches(":checked") })),
);
find("#bans").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) change(`/house/bans/${target.value}`, { method: "DELETE" });
});
queue?.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) change(target.value, { method: "DELETE" });
});

const banPerson = onSubmit("#ban-person", async ({ withAddress }) => {
  await post("/house/bans", { person: chosen, withAddress: Boolean(withAddress) });
  dialog.close();
  await reload();
});
find("#people").addEventListener("click", ({ target }) => {
  const person = target instanceof HTMLButtonElement && people.find(({ id }) => id === Number(target.value));
  if (!person) return;
  chosen = person.id;
  banPerson.reset();
  setText(find("[role=status]", HTMLElement, banPerson), "");
  renderConfirm(person);
  dialog.showModal();
});
find("#cancel").addEventListener("click", () => dialog.close());

const banAddresses = onSubmit("#ban-addresses", async (body) => {
  await post("/house/bans", body);
  banAddresses.reset();
  await reload();
});
