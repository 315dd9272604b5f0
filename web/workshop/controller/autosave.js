import { explain, request, withJSON } from "../../shared/controller/api.js";
import { preferences } from "../../shared/controller/page.js";
import { find, setText } from "../../shared/view/dom.js";

/** @import { Author, Program } from "../model/workshop.js" */

const [PAUSE_MS, RETRY_MS] = [1500, 5000];

/** Keeps each change in the browser until the server has it. */
export class Autosave {
  #author;
  #timer = 0;
  /** @type {Program | undefined} */
  #unsent;
  #sending = Promise.resolve();

  /** @param {Author} author */
  constructor({ id, draft }) {
    this.#author = id;
    const kept = preferences.get("draft");
    /** What the editor starts with. */
    this.program = kept?.author === id ? kept.program : draft;
    if (this.program !== draft) this.note(this.program);
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** @param {Program} program */
  note(program) {
    this.#unsent = program;
    preferences.set("draft", { author: this.#author, program });
    say("Saving…");
    this.#later(PAUSE_MS);
  }

  /** One at a time, so that an older draft never arrives last. */
  flush() {
    this.#sending = this.#sending.then(() => this.#send());
    return this.#sending;
  }

  async #send() {
    const program = this.#unsent;
    if (!program) return;
    try {
      await request("/workshop/draft", withJSON("PUT", program));
    } catch (error) {
      say(`Saved only in this browser. ${explain(error)}`, true);
      return this.#later(RETRY_MS);
    }
    if (this.#unsent !== program) return;
    this.#unsent = undefined;
    preferences.set("draft", undefined);
    say("Saved");
  }

  /** @param {number} ms */
  #later(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), ms);
  }
}

/** @param {string} text */
function say(text, failed = false) {
  setText(find("#saved"), text);
  find("#saved").classList.toggle("failed", failed);
}
