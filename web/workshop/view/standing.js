// Where an author stands: whether they may run code, their versions, and their bot.

import { formatWhen } from "../../league/view/words.js";
import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { asSentence } from "../../shared/view/words.js";

/** @import { Author, State } from "../model/workshop.js" */

export const LANGUAGE_NAMES = { python: "Python", javascript: "JavaScript" };
const RIVALS = { random: "Random", simple: "Simple", "expert:easy": "Easy expert", "expert:medium": "Medium expert" };

/** @param {State} state */
export function renderStanding({ host, open, refusal, needsCode, noPython, author }) {
  const inside = author && !needsCode;
  show(find("#join"), !inside);
  show(find("#workshop"), inside);
  show(find("#joining"), !refusal || needsCode);
  show(find("#invite-row"), needsCode);
  show(find("#languages"), !author);
  show(find("#refusal"), refusal && !needsCode);
  setText(find("#refusal"), `${asSentence(refusal ?? "")}.`);
  show(find("#no-python"), noPython);
  setText(find("#no-python"), `${asSentence(noPython ?? "")}.`);
  find("[value=python]", HTMLInputElement).disabled = Boolean(noPython);
  if (noPython) find("[value=javascript]", HTMLInputElement).checked = true;

  show(find("#standing"), host || refusal);
  show(find("#to-class"), host);
  const forHost = open ? "Others can run code here." : "Only you can run code here so far.";
  setText(find("#standing-text"), host ? forHost : `${asSentence(refusal ?? "")}. Your code is kept.`);
  if (author) renderAuthor(author);
}

/** @param {Author} author */
function renderAuthor({ name, bot, entered, versions = [] }) {
  show(find("#entered"), bot);
  show(find("#bot-name"), !bot);
  find("#bot-name input", HTMLInputElement).placeholder = name;
  find("#own-bot", HTMLAnchorElement).href = `/league/bots/${bot}`;
  setText(find("#entered-version"), `plays version ${entered} in the league, even while you are away.`);
  setText(find("#enter"), bot ? "Enter this code instead" : "Enter the league");

  const rival = find("#rival", HTMLSelectElement);
  const chosen = rival.value;
  const rivals = Object.entries(RIVALS).map(([value, label]) => new Option(`against ${label}`, value));
  const own = versions.map(({ number }) => new Option(`against version ${number}`, String(number)));
  refill(rival, ...rivals, new Option("alone", "alone"), ...own);
  if ([...rival.options].some(({ value }) => value === chosen)) rival.value = chosen;

  const rows = versions.map(({ number, language, savedAt }) => {
    const facts = [LANGUAGE_NAMES[language], formatWhen(savedAt), bot && number === entered && "entered"];
    const buttons = ["Open", "Compare", "Enter", "Download"].map((label) =>
      make(
        "button",
        { className: "quiet", name: label, value: String(number), ariaLabel: `${label} ${number}` },
        label,
      ),
    );
    const about = make("small", "hint", ` ${facts.filter(Boolean).join(" · ")}`);
    return make("li", "", make("p", "", make("b", "", `Version ${number}`), about), ...buttons);
  });
  refill(find("#version-list"), ...rows);
}
