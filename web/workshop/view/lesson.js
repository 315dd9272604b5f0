import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { prose } from "./code.js";

/** @import { Check, Language, Lesson } from "../model/workshop.js" */

/**
 * @param {{lessons: Lesson[], current: number, passed: string[], tried: Set<string>, check?: Check}} progress
 * @param {Language} language
 */
export function renderLesson({ lessons, current, passed, tried, check }, language) {
  const steps = lessons.map(({ id, title }, index) => {
    const done = passed.includes(id);
    const ariaLabel = `${index + 1}. ${title}${done ? ", passed" : ""}`;
    const properties = { type: /** @type {const} */ ("button"), value: String(index), title, ariaLabel };
    return make("button", { ...properties, className: done ? "passed" : "" }, index + 1);
  });
  for (const step of find("#steps").children) step.removeAttribute("aria-current");
  refill(find("#steps"), ...steps);
  find("#steps").children[current].ariaCurrent = "step";

  const { id, title, text, tips, solutions } = lessons[current];
  setText(find("#lesson-title"), title);
  refill(find("#lesson-text"), ...text.map((paragraph) => make("p", "", ...prose(paragraph))));
  refill(find("#tip-text"), ...prose(tips[language]));
  show(find("#solution"), solutions[language] && (tried.has(id) || passed.includes(id)));
  setText(find("#solution-text"), solutions[language] ?? "");
  setText(find("#verdict"), check?.message ?? "");
  find("#verdict").classList.toggle("failed", !check?.passed);
  show(find("#next-lesson"), check?.passed && current + 1 < lessons.length);
}
