// The workshop's page: joining it, versions, and entering the league.

import { onClick, onSubmit } from "../../league/controller/forms.js";
import { ask, keyring } from "../../league/controller/page.js";
import { download, explain, get, post, Refusal } from "../../shared/controller/api.js";
import { preferences } from "../../shared/controller/page.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { fits, sendable } from "../model/size.js";
import { renderStanding } from "../view/standing.js";
import { Autosave } from "./autosave.js";
import { Editor } from "./editor.js";
import { listenToRuns } from "./runs.js";

/** @import { Author, Course, Program, State } from "../model/workshop.js" */

const dialog = find("#versions", HTMLDialogElement);
/** @type {Promise<Course>} */
const course = get("/workshop/lessons");
/** @type {Editor | undefined} */
export let editor;

async function reload() {
  /** @type {[State, Course]} */
  const [state, { starters, lessons }] = await Promise.all([get("/workshop"), course]);
  find("#join [name=name]", HTMLInputElement).value ||= state.author?.name ?? "";
  if (state.author && !editor) editor = begin(state.author, { starters, lessons }, state.draftTag ?? "");
  renderStanding(state);
}

/**
 * @param {Author} author
 * @param {Course} course
 * @param {string} draftTag
 */
function begin(author, { starters, lessons }, draftTag) {
  const autosave = new Autosave(author, draftTag);
  const editor = new Editor(autosave.program, () => autosave.note(editor.program));
  const runs = listenToRuns(editor, lessons, author.passed, { save: () => autosave.flush(), reload });
  const isStarter = () => Object.values(starters).includes(editor.program.source);

  async function keep() {
    const { number } = await post("/workshop/versions", sendable(editor.program));
    await reload();
    return `Kept as version ${number}.`;
  }

  /** @param {Program} program */
  async function replace(program) {
    if (!isStarter() && fits(editor.program)) await keep();
    dialog.close();
    editor.replace(program);
    runs.render();
  }

  /** @param {Program} program */
  async function enter(program) {
    const name = find("#bot-name input", HTMLInputElement).value;
    const bot = await ask("PUT", "/workshop/entry", { body: { ...sendable(program), name } });
    if (bot.token) keyring.keep(bot.id, bot.token);
    await reload();
  }

  /** @type {Record<string, (path: string, number: string) => Promise<unknown>>} */
  const actions = {
    Open: async (path) => replace(await get(path)),
    Enter: async (path) => enter(await get(path)),
    Download: (path) => download(`${path}/file`),
    Compare: (_, number) => {
      dialog.close();
      find("#rival", HTMLSelectElement).value = number;
      return runs.series();
    },
  };
  find("#version-list").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    actions[target.name](`/workshop/versions/${target.value}`, target.value).catch((error) => toast(explain(error)));
  });
  find("#language").addEventListener("change", () => {
    const { language } = editor.program;
    if (isStarter()) editor.replace({ language, source: starters[language] });
    else toast("Your code is as it was. For that language’s starter, choose Versions and Start again.");
    runs.render();
  });
  onClick("#open-versions", () => reload().then(() => dialog.showModal()));
  onClick("#keep", keep);
  onClick("#afresh", () => replace({ ...editor.program, source: starters[editor.program.language] }));
  onClick("#download", async () => {
    await autosave.flush();
    if (preferences.get("draft")) return "Your latest changes have not reached the server yet. Try again.";
    return `Saved ${await download("/workshop/versions/0/file")}.`;
  });
  onSubmit("#entry", async () => {
    try {
      await enter(editor.program);
      editor.point(undefined);
    } catch (error) {
      // A run points to the line, and says what to do.
      if (error instanceof Refusal && error.status === 400) runs.run();
      throw error;
    }
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    autosave.flush();
  });
  return editor;
}

onSubmit("#join", async ({ name, inviteCode, language = "javascript" }) => {
  await ask("PUT", "/workshop/author", { body: { name, inviteCode, language } });
  await reload();
});
reload().catch((error) => {
  show(find("#join"), true);
  show(find("#refusal"), true);
  setText(find("#refusal"), explain(error));
});
