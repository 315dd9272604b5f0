import assert from "node:assert/strict";
import { test } from "node:test";
import { editFor, editForPaste } from "./edits.js";
import { linesOf } from "./tokens.js";

/** The selection is between two bars, or at one. */
function selectionOf(marked) {
  const start = marked.indexOf("|");
  return { text: marked.replaceAll("|", ""), start, end: Math.max(marked.lastIndexOf("|") - 1, start) };
}

function applied(edit, { text }) {
  return edit ? text.slice(0, edit.start) + edit.insert + text.slice(edit.end) : text;
}

test("keys indent as the language does", () => {
  for (const [key, language, before, after] of [
    ["Enter", "python", "    if x:|", "    if x:\n        "],
    ["Enter", "python", "  # note:|", "  # note:\n  "],
    ["Enter", "javascript", "if (x) {|", "if (x) {\n  "],
    ["}", "javascript", "{\n    |", "{\n  }"],
    ["Backspace", "python", "a\n        |b", "a\n    b"],
    ["Backspace", "python", "a |b", "a b"],
    ["Tab", "python", "|a", "    a"],
    ["Tab", "python", "a|a\n\nb\n|c", "    aa\n\n    b\nc"],
    ["Untab", "python", "a\n      b|", "a\n  b"],
  ]) {
    assert.equal(
      applied(editFor(key, selectionOf(before), language), selectionOf(before)),
      after,
      `${key} in ${before}`,
    );
  }
  const selection = selectionOf("a\n    |");
  assert.equal(applied(editForPaste("    if x:\r\n        y", selection), selection), "a\n    if x:\n        y");
});

test("colouring keeps every character, and knows what is in a text", () => {
  const source = 'def f(x1): # if\n\n  """a\n  if"""; "open \\" #\n\t😀 12';
  const lines = linesOf(source, "python");
  assert.equal(lines.map((line) => line.map(([, text]) => text).join("")).join("\n"), source);
  const kinds = lines.map((line) => line.map(([kind]) => kind).filter(Boolean));
  assert.deepEqual(kinds, [["keyword", "call", "comment"], [], ["text"], ["text", "text"], ["number"]]);
});
