// Runs a bot's file for Coil. file.go describes what goes in and out.

const { spawnSync } = require("node:child_process");
const { existsSync, readFileSync } = require("node:fs");
const { createRequire, register } = require("node:module");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");
const { compileFunction } = require("node:vm");

/** @typedef {Record<string, ((request?: unknown) => unknown) | undefined>} Bot */

const MARK = process.env.COIL_MARK;
const ROUTES = ["info", "start", "move", "end"];
const file = path.resolve(process.argv[1]);
const folderURL = `${pathToFileURL(process.cwd()).href}/`;

/** @param {string} text */
const answer = (text) => process.stdout.write(`${MARK}${text}\n`);

/**
 * Prints the bot's own part of a stack, and returns it in one line.
 * @param {unknown} error
 */
function report(error) {
  const stack = error instanceof Error ? String(error.stack) : String(error);
  const lines = stack
    .replaceAll(folderURL, "")
    .replaceAll(process.cwd() + path.sep, "")
    .split("\n");
  const own = lines.filter((line) => !/^ +at .*(node:|\[eval\])/.test(line));
  console.error(own.join("\n"));
  const place = /^ +at (?:.*\()?(.+?:\d+):\d+/m.exec(own.join("\n"))?.[1];
  return `${String(error).replace(/\s+/g, " ").slice(0, 200)}${place ? ` at ${place}` : ""}`;
}

/** @returns {Promise<Bot>} its functions, whether it exports them, only defines them, or hands them to a starter's server */
async function load() {
  /** @type {Bot} */
  const bot = {};
  Object.assign(globalThis, {
    coilTake: (/** @type {Bot} */ found) => ROUTES.map((name) => (bot[name] ??= found?.[name])),
  });
  const defined = ROUTES.map((name) => `${name}: typeof ${name} === "function" ? ${name} : undefined`);
  // The starter's server needs a web framework. Its import is replaced within its line, so that lines keep their numbers.
  const text = readFileSync(file, "utf8")
    .replace(/^\uFEFF?(#!.*)?/, "")
    .replace(
      /^(import runServer from|const runServer = require\()\s*["'].\/server(\.js)?["']\)?/m,
      "const runServer = coilTake",
    );
  const source = `${text}\n;coilTake({${defined.join()}});`;

  let script;
  try {
    script = compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], { filename: file });
  } catch (error) {
    if (!/\b(import|export|await)\b/.test(String(error))) throw error;
  }
  const own = { exports: {} };
  script?.(own.exports, createRequire(file), own, file, path.dirname(file));
  const exported = script ? own.exports : await importAsModule(source);
  return { ...exported.default, ...exported, ...Object.fromEntries(Object.entries(bot).filter(([, found]) => found)) };
}

/** @param {string} source takes the place of the file's own */
function importAsModule(source) {
  const url = pathToFileURL(file).href;
  const hook = `export const load = (url, context, next) => url === ${JSON.stringify(url)}
    ? { format: "module", source: ${JSON.stringify(source)}, shortCircuit: true } : next(url, context)`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  return import(url).catch((error) => {
    throw findSyntaxError(file, source, new Set()) ?? error;
  });
}

/**
 * An import does not say where its syntax is wrong, so each of the bot's own files is checked.
 * @param {string} name
 * @param {string} source
 * @param {Set<string>} seen
 * @returns {string | undefined}
 */
function findSyntaxError(name, source, seen) {
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "--check"], {
    input: source,
    encoding: "utf8",
  });
  if (status) return stderr.replace("[stdin]", path.relative("", name)).replace(/\s+Node.js v.*\s*$/, "");
  for (const [, relative] of source.matchAll(/^(?:import|export|\}).*["'](\.\.?\/[^"']+\.m?js)["']/gm)) {
    const imported = path.resolve(path.dirname(name), relative);
    if (seen.has(imported) || !existsSync(imported)) continue;
    const found = findSyntaxError(imported, readFileSync(imported, "utf8"), seen.add(imported));
    if (found) return found;
  }
}

async function serve() {
  const bot = await load();
  if (typeof bot.move !== "function") throw `${path.basename(file)} must have a function move(gameState).`;
  answer("ready");
  for await (const line of createInterface({ input: process.stdin })) {
    const [route] = line.split(" ", 1);
    try {
      const result = await bot[route]?.(route === "info" ? undefined : JSON.parse(line.slice(route.length)));
      if (route === "move") answer(JSON.stringify(typeof result === "string" ? { move: result } : (result ?? null)));
      else answer(JSON.stringify((route === "info" && result) || {}));
    } catch (error) {
      answer(`!${report(error)}`);
    }
  }
}

serve().catch((error) => {
  report(error);
  process.exit(1);
});
