// What a key does to code, beyond what a text area would do by itself.

/** @import { Language } from "./workshop.js" */

/** @typedef {{text: string, start: number, end: number}} Selection */
/** @typedef {{start: number, end: number, insert: string, selects?: boolean}} Edit */

const STEPS = { python: 4, javascript: 2 };

/**
 * @param {string} key "Untab" for Shift and Tab
 * @param {Selection} selection
 * @param {Language} language
 * @returns {Edit | undefined}
 */
export function editFor(key, { text, start, end }, language) {
  const step = STEPS[language];
  const lineStart = text.slice(0, start).lastIndexOf("\n") + 1;
  const before = text.slice(lineStart, start);
  const inIndent = start === end && /^ +$/.test(before);
  if (key === "Enter") {
    const opens = (language === "python" ? /^[^#]*[:([{]\s*$/ : /[([{]\s*$/).test(before);
    return { start, end, insert: `\n${/^\s*/.exec(before)?.[0]}${" ".repeat(opens ? step : 0)}` };
  }
  if (inIndent && (key === "Backspace" || key === "}")) {
    return { start: start - (before.length % step || step), end, insert: key === "}" ? key : "" };
  }
  if (key === "Tab" && !text.slice(start, end).includes("\n")) {
    return { start, end, insert: " ".repeat(step - (before.length % step)) };
  }
  if (key !== "Tab" && key !== "Untab") return undefined;
  const lineEnd = `${text}\n`.indexOf("\n", Math.max(end - 1, start));
  const lines = text.slice(lineStart, lineEnd);
  const [from, to] = key === "Tab" ? [/^(?=.)/gm, " ".repeat(step)] : [new RegExp(`^( {1,${step}}|\t)`, "gm"), ""];
  return { start: lineStart, end: lineEnd, insert: lines.replace(from, to), selects: start < end };
}

/**
 * Code that is copied from a lesson brings its own indent, which would add to that of the line.
 * @param {string} pasted
 * @param {Selection} selection
 * @returns {Edit | undefined}
 */
export function editForPaste(pasted, { text, start, end }) {
  const before = text.slice(text.slice(0, start).lastIndexOf("\n") + 1, start);
  if (!/^ +$/.test(before) || !/^ +\S/.test(pasted)) return undefined;
  return { start: start - before.length, end, insert: pasted.replaceAll("\r\n", "\n") };
}
