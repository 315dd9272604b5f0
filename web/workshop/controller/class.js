// The host's page for a class.

import { onClick } from "../../league/controller/forms.js";
import { ask, keepLoading } from "../../league/controller/page.js";
import { explain, get } from "../../shared/controller/api.js";
import { find } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderAuthor, renderClass } from "../view/class.js";

const dialog = find("#author", HTMLDialogElement);
const course = get("/workshop/lessons");
let [open, chosen] = [false, ""];

const reload = keepLoading(async (overview) => {
  renderClass(overview, await get("/workshop/authors"), (await course).lessons);
  open = overview.workshop;
  if (dialog.open) renderAuthor(await get(chosen));
});

onClick("#switch", async () => {
  await ask("PATCH", "/league", { body: { workshop: !open } });
  await reload();
});
find("#class").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  chosen = `/workshop/authors/${button.value}`;
  get(chosen)
    .then((author) => {
      renderAuthor(author);
      dialog.showModal();
    })
    .catch((error) => toast(explain(error)));
});
onClick("#remove", async () => {
  if (!confirm("Delete their code, versions and lessons? Their bot stays in the league. That cannot be undone."))
    return;
  dialog.close();
  await ask("DELETE", chosen);
  await reload();
});
