/** @import { BoardSettings, Settings } from "./protocol.js" */

/**
 * @typedef {object} Stored Every field is optional, so that older values always open.
 * @property {string} [name]
 * @property {number} [color]
 * @property {string} [wear]
 * @property {{name: string, color: number}} [synced] as the server's profile last had them
 * @property {"light" | "dark"} [theme]
 * @property {boolean} [silent]
 * @property {Partial<Settings>} [solo]
 * @property {{url: string, name: string}} [bot]
 * @property {Record<string, number>} [best] by variant
 * @property {Record<number, boolean[]>} [stars] by stage
 * @property {number} [arenaBest] a length
 * @property {{room: string, players: number[], all: boolean}} [muted]
 * @property {Record<number, string | undefined>} [tokens] of the league's bots, by their IDs; empty for one that the profile has
 * @property {{author: number, program: import("../../workshop/model/workshop.js").Program}} [draft] until the server has it
 */

/** @typedef {{getItem(key: string): string | null, setItem(key: string, value: string): void}} Shelf */

/** What a browser remembers between visits. Where storage is refused, it lasts for the page. */
export class Preferences {
  #shelf;
  /** @type {Stored} */
  #unsaved = {};

  /** @param {() => Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /**
   * @template {keyof Stored} K
   * @param {K} key
   * @returns {Stored[K]}
   */
  get(key) {
    try {
      return this.#unsaved[key] ?? JSON.parse(this.#shelf().getItem(`coil.${key}`) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @template {keyof Stored} K
   * @param {K} key
   * @param {Stored[K]} value
   */
  set(key, value) {
    try {
      this.#shelf().setItem(`coil.${key}`, JSON.stringify(value ?? null));
      delete this.#unsaved[key];
    } catch {
      this.#unsaved[key] = value;
    }
  }

  /** @param {BoardSettings} settings */
  best(settings) {
    // Where there are no hazards, what they would do makes no difference.
    const damages = hasHazards(settings) ? [] : [-14, 14, 100];
    const alike = [settings, ...damages.map((hazardDamage) => ({ ...settings, hazardDamage }))];
    return Math.max(...alike.map((each) => this.get("best")?.[variant(each)] ?? 0));
  }

  /** The first stage that has not been won. */
  get nextStage() {
    const stars = this.get("stars") ?? {};
    let stage = 1;
    while (stars[stage]?.[0]) stage++;
    return stage;
  }

  /**
   * A star once earned is kept.
   * @param {number} stage
   * @param {boolean[]} earned
   */
  recordStars(stage, earned) {
    const stars = this.get("stars") ?? {};
    this.set("stars", { ...stars, [stage]: earned.map((star, i) => star || Boolean(stars[stage]?.[i])) });
  }

  /**
   * @param {BoardSettings} settings
   * @param {number} score
   * @returns {boolean} whether it is a new best
   */
  recordScore(settings, score) {
    if (score <= this.best(settings)) return false;
    this.set("best", { ...this.get("best"), [variant(settings)]: score });
    return true;
  }
}

/**
 * Names the settings under which solo scores can be compared.
 * @param {BoardSettings} settings
 */
export function variant({ size, tickMs, wrap, ruleset = "classic", map = "standard", hazardDamage, apples, twists }) {
  const phoneGame = ruleset === "classic" && map === "standard";
  const more = phoneGame ? [...(apples ? [apples] : []), ...(twists ?? [])] : [ruleset, map, hazardDamage];
  return [size, tickMs, wrap ? "wrap" : "walls", ...more].join("/");
}

/** @param {Partial<Settings>} settings */
export function hasHazards({ ruleset, map = "standard" }) {
  return ruleset === "royale" || (map !== "standard" && map !== "empty");
}
