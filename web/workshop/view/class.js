import { formatWhen } from "../../league/view/words.js";
import { make, makeTable, refill } from "../../shared/view/build.js";
import { find, setText } from "../../shared/view/dom.js";
import { paint } from "./code.js";

/** @import { Overview } from "../../league/model/league.js" */
/** @import { Author, Lesson } from "../model/workshop.js" */

const WHO = { open: "Anyone who reaches this server", invite: "Anyone with the invite code", closed: "Nobody else" };

/**
 * @param {Overview} overview
 * @param {Author[]} authors
 * @param {Lesson[]} lessons
 */
export function renderClass({ workshop, entry, link }, authors, lessons) {
  const open = `${WHO[entry]} can write and run a bot, at ${link.replace(/league$/, "workshop")}`;
  setText(find("#state"), workshop ? open : "Only you can run code here. Others’ code would run in a sandbox.");
  setText(find("#switch"), workshop ? "Close the workshop" : "Open the workshop");
  find("#switch").classList.toggle("primary", !workshop);
  if (authors.length === 0) return refill(find("#class"), make("p", "hint", "Nobody has joined yet."));

  const steps = lessons.map((_, index) => /** @type {[string, string]} */ ([String(index + 1), "lesson"]));
  const table = makeTable(
    [["Name", "who"], ...steps, ["Latest error", "error"], ["League"], ["Last edit"]],
    authors.map(({ id, name, passed, error, bot, seenAt }) => [
      make("button", { className: "quiet", value: String(id), title: "See their code" }, make("bdi", "", name)),
      ...lessons.map((lesson) => passed.includes(lesson.id) && "✓"),
      error,
      Boolean(bot) && make("a", { href: `/league/bots/${bot}` }, "Entered"),
      formatWhen(seenAt),
    ]),
  );
  for (const [index, head] of table.querySelectorAll("th.lesson").entries())
    head.setAttribute("title", lessons[index].title);
  refill(find("#class"), table);
}

/** @param {Author} author */
export function renderAuthor({ name, error = "", errorLine, draft }) {
  setText(find("#author-name"), name);
  setText(find("#author-error"), error);
  paint(find("#painted"), draft, errorLine);
}
