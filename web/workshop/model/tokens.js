/** @import { Language } from "./workshop.js" */

/** @typedef {[kind: string, text: string]} Token */

const WORDS = "(?<number>\\b\\d[\\w.]*)|(?<call>\\b[A-Za-z_$][\\w$]*(?=\\())";
const QUOTED = `"(?:\\\\.|[^"\\\\\\n])*"?|'(?:\\\\.|[^'\\\\\\n])*'?`;

/**
 * @param {string} comment
 * @param {string} longText
 * @param {string} keywords
 */
function grammar(comment, longText, keywords) {
  const keyword = `(?<keyword>(?<![\\w$.])(?:${keywords.replaceAll(" ", "|")})(?![\\w$]))`;
  return new RegExp(`(?<comment>${comment})|(?<text>${longText}|${QUOTED})|${keyword}|${WORDS}|\\w+|\\s+|[^]`, "g");
}

const GRAMMARS = {
  python: grammar(
    "#.*",
    `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`,
    "and as assert break class continue def del elif else except False finally for from global if import in is lambda None nonlocal not or pass raise return True try while with yield",
  ),
  javascript: grammar(
    "//.*|/\\*[^]*?(?:\\*/|$)",
    "`(?:\\\\[^]|[^`\\\\])*`?",
    "async await break case catch class const continue default delete do else export false finally for from function if import in let new null of return switch this throw true try typeof undefined var while",
  ),
};

/**
 * Splits source into lines of tokens, for colouring. It loses no character.
 * @param {string} source
 * @param {Language} language
 */
export function linesOf(source, language) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const { 0: token, groups = {} } of source.matchAll(GRAMMARS[language])) {
    const kind = Object.keys(groups).find((name) => groups[name]) ?? "";
    for (const [index, text] of token.split("\n").entries()) {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      if (line.at(-1)?.[0] === kind) line[line.length - 1][1] += text;
      else if (text) line.push([kind, text]);
    }
  }
  return lines;
}
