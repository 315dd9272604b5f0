import { explain, request, withJSON } from "../../shared/controller/api.js";
import { preferences } from "../../shared/controller/page.js";
import { find, setText } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { sendable } from "../model/size.js";

/** @import { Author, Program } from "../model/workshop.js" */

const [PAUSE_MS, RETRY_MS] = [1500, 5000];

/** Keeps each change in the browser until the server has it. */
export class Autosave {
  #author;
  #tag;
  #timer = 0;
  /** @type {Program | undefined} */
  #unsent;
  #sending = Promise.resolve();

  /**
   * @param {Author} author
   * @param {string} tag of their draft
   */
  constructor({ id, draft }, tag) {
    this.#author = id;
    this.#tag = tag;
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
      const path = `/workshop/draft?${new URLSearchParams({ after: this.#tag })}`;
      const { tag, kept } = await (await request(path, withJSON("PUT", sendable(program)))).json();
      this.#tag = tag;
      if (kept) toast(`Your code was changed in another tab. That code is now version ${kept}, under Versions.`);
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
