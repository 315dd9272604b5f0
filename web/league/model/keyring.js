/** @import { Preferences } from "../../shared/model/preferences.js" */

/** The secrets of the bots that this browser may edit. */
export class Keyring {
  #preferences;

  /** @param {Preferences} preferences */
  constructor(preferences) {
    this.#preferences = preferences;
  }

  /** @param {number} bot */
  tokenOf(bot) {
    return this.#preferences.get("tokens")?.[bot];
  }

  /**
   * @param {number} bot
   * @param {string | undefined} token
   */
  keep(bot, token) {
    this.#preferences.set("tokens", { ...this.#preferences.get("tokens"), [bot]: token });
  }

  /** @param {number} bot */
  forget(bot) {
    this.keep(bot, undefined);
  }
}
