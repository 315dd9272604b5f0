import { make } from "../../shared/view/build.js";
import { linesOf } from "../model/tokens.js";

/** @import { Program } from "../model/workshop.js" */

/**
 * Shows a program in colour. Only lines that have changed are drawn again.
 * @param {HTMLElement} sheet
 * @param {Program} program
 * @param {number} [wrongLine] counted from 1
 */
export function paint(sheet, { source, language }, wrongLine) {
  const lines = linesOf(source, language);
  const rows = /** @type {HTMLElement[]} */ ([...sheet.children]);
  for (const [index, tokens] of lines.entries()) {
    const [row, key] = [rows[index] ?? sheet.appendChild(make("div", "line")), String(tokens)];
    row.classList.toggle("wrong", index + 1 === wrongLine);
    if (row.dataset.key === key) continue;
    row.dataset.key = key;
    row.replaceChildren(...tokens.map(([kind, text]) => make("span", kind, text)));
  }
  for (const extra of rows.slice(lines.length)) extra.remove();
}

/** @param {string} text with code between backquotes */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", "", part) : part));
}
