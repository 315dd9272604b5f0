/** @import { Program } from "./workshop.js" */

const MAX_CHARACTERS = 65_536;

/** @param {Program} program */
export function fits({ source }) {
  return source.length <= MAX_CHARACTERS;
}

/**
 * Throws a sentence for a program that the server would not read.
 * @param {Program} program
 */
export function sendable(program) {
  if (fits(program)) return program;
  throw new Error(`Your code has ${program.source.length} characters, but a bot may have ${MAX_CHARACTERS}.`);
}
