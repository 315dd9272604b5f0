import { find, setText, show } from "../../shared/view/dom.js";
import { editFor, editForPaste } from "../model/edits.js";
import { paint } from "../view/code.js";

/** @import { Edit } from "../model/edits.js" */
/** @import { Language, Problem, Program } from "../model/workshop.js" */

const area = find("#source", HTMLTextAreaElement);
const languages = find("#language", HTMLSelectElement);
const sheet = find("#painted");

// The language's own name for an error says more than Coil's does.
const OWN_KINDS = ["TooSlow", "NoMove", "BadAnswer", "Crashed"];

/** The code, and the mark on its wrong line. */
export class Editor {
  /** @type {number | undefined} */
  #wrongLine;
  #tabLeaves = false;

  /**
   * @param {Program} program
   * @param {() => void} onChange
   */
  constructor({ source, language }, onChange) {
    [area.value, languages.value] = [source, language];
    this.#paint();
    area.addEventListener("input", () => {
      this.#wrongLine = undefined;
      this.#paint();
      onChange();
    });
    languages.addEventListener("change", () => area.dispatchEvent(new Event("input")));
    area.addEventListener("keydown", (event) => this.#press(event));
    area.addEventListener("paste", (event) => {
      if (this.#apply(editForPaste(event.clipboardData?.getData("text") ?? "", selection()))) event.preventDefault();
    });
    // It scrolls for a moment when a line outgrows it, before the copy below has grown too.
    area.addEventListener("scroll", () => area.scrollTo(0, 0));
    find("#problem-line").addEventListener("click", () => this.#goTo(Number(find("#problem-line").dataset.line)));
  }

  /** @returns {Program} */
  get program() {
    return { language: /** @type {Language} */ (languages.value), source: area.value };
  }

  /**
   * It can be undone.
   * @param {Program} program
   */
  replace({ source, language }) {
    languages.value = language;
    this.#apply({ start: 0, end: area.value.length, insert: source });
    this.#goTo(1);
  }

  /** @param {Problem | undefined} problem */
  point(problem) {
    show(find("#problem"), problem);
    this.#wrongLine = problem?.line;
    this.#paint();
    if (!problem) return;
    const { line, kind, message, advice } = problem;
    show(find("#problem-line"), line);
    find("#problem-line").dataset.line = String(line);
    setText(find("#problem-line"), `Line ${line}`);
    setText(find("#problem-advice"), advice);
    setText(find("#problem-message"), OWN_KINDS.includes(kind) ? message : `${kind}: ${message}`);
    sheet.querySelector(".wrong")?.scrollIntoView({ block: "nearest", inline: "start" });
  }

  #paint() {
    paint(sheet, this.program, this.#wrongLine);
  }

  /** @param {number} line */
  #goTo(line) {
    const lines = area.value.split("\n").slice(0, line);
    const at = lines.join("\n").length - (lines.at(-1) ?? "").trimStart().length;
    area.setSelectionRange(at, at);
    area.focus({ preventScroll: true });
    sheet.children[line - 1]?.scrollIntoView({ block: "nearest", inline: "start" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
    const leaves = this.#tabLeaves && key === "Tab";
    if (key !== "Shift") this.#tabLeaves = key === "Escape";
    if (leaves || ctrlKey || metaKey || altKey || isComposing) return;
    const edit = editFor(key === "Tab" && shiftKey ? "Untab" : key, selection(), this.program.language);
    if (this.#apply(edit)) event.preventDefault();
  }

  /** @param {Edit | undefined} edit */
  #apply(edit) {
    if (!edit) return false;
    area.focus({ preventScroll: true });
    area.setSelectionRange(edit.start, edit.end);
    // Nothing else changes a text area and keeps its undo.
    if (edit.insert) document.execCommand("insertText", false, edit.insert);
    else if (edit.start < edit.end) document.execCommand("delete");
    if (edit.selects) area.setSelectionRange(edit.start, edit.start + edit.insert.length);
    return true;
  }
}

function selection() {
  return { text: area.value, start: area.selectionStart, end: area.selectionEnd };
}
