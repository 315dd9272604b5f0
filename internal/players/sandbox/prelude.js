// What a program in the sandbox has beyond the language itself. The host gives only print.
(() => {
  /** @type {any} */
  const global = globalThis;
  const write = global.print;
  delete global.print;

  /** @type {(key: string, value: unknown) => unknown} */
  function spread(_, value) {
    if (typeof value === "number" && !Number.isFinite(value)) return String(value); // JSON would say null
    return value instanceof Set || value instanceof Map ? [...value] : value;
  }
  /** @param {unknown} value */
  function show(value) {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value, spread);
    } catch {
      return String(value);
    }
  }
  /** @param {unknown[]} values */
  const log = (...values) => write(`${values.map(show).join(" ")}\n`);

  /** @type {(value: any) => unknown} */
  function structuredClone(value) {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(structuredClone);
    if (value instanceof Set) return new Set([...value].map(structuredClone));
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, structuredClone(item)]));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, structuredClone(item)]));
  }

  const module = { exports: {} };
  Object.assign(global, {
    console: { log, info: log, warn: log, error: log, debug: log, table: log },
    performance: { now: () => Date.now() },
    structuredClone,
    module,
    exports: module.exports,
    // The official starter hands its functions to this.
    runServer: (/** @type {object} */ functions) => Object.assign(module.exports, functions),
    require: (/** @type {string} */ name) => {
      throw Object.assign(new Error(`there is no module "${name}" here`), { name: "ImportError" });
    },
  });
})();
