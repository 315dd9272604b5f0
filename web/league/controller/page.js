// What the league's pages share: asking the server, and staying up to date.

import { explain, get, Refusal, request } from "../../shared/controller/api.js";
import { preferences } from "../../shared/controller/page.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { Keyring } from "../model/keyring.js";

/** @import { Overview } from "../model/league.js" */

export const keyring = new Keyring(preferences);
/** The number of the ladder, bot or tournament that the page is about. */
export const pageId = Number(location.pathname.split("/")[3]);
const visitor = { host: false };

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, bot?: number}} [options] with the bot as whose owner to ask
 * @returns {Promise<any>}
 */
export async function ask(method, path, { body, bot = 0 } = {}) {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  // A token would take the place of the host's cookie.
  const token = !visitor.host && keyring.tokenOf(bot);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await request(path, { method, headers, body: JSON.stringify(body) });
  return response.status === 204 ? undefined : response.json();
}

/**
 * @param {string} path of a list, ending in ? or &
 * @returns {Promise<any[]>}
 */
export async function getAll(path) {
  const items = [];
  for (let from = 0; from !== undefined; ) {
    const page = await get(`${path}limit=200&from=${from}`);
    items.push(...page.items);
    from = page.next;
  }
  return items;
}

/**
 * Is {@link keepShowing} for a page that needs to know how the league stands.
 * @param {(overview: Overview) => Promise<void>} load
 */
export function keepLoading(load, everyMs = 2000) {
  return keepShowing(async () => {
    /** @type {Overview} */
    const overview = await get("/league");
    visitor.host = overview.host;
    await load(overview);
    for (const part of document.querySelectorAll("[data-host]")) part.toggleAttribute("hidden", !overview.host);
  }, everyMs);
}

/**
 * Loads the page now, and again and again while it is being looked at.
 * @param {() => Promise<void>} load
 * @returns {() => Promise<void>} a function that loads it again at once
 */
export function keepShowing(load, everyMs = 2000) {
  async function loadOnce() {
    let trouble = "";
    try {
      await load();
      for (const part of document.querySelectorAll("[data-loaded]")) part.removeAttribute("hidden");
    } catch (error) {
      const unknown = error instanceof Refusal && [400, 404].includes(error.status);
      trouble = unknown ? "The league has no such page. It may have been deleted." : explain(error);
    }
    setText(find("#trouble"), trouble);
    show(find("#trouble"), trouble);
  }
  // One at a time, so that an old answer never replaces a newer one.
  let loading = Promise.resolve();
  const reload = () => {
    loading = loading.then(loadOnce);
    return loading;
  };
  const poll = async () => {
    if (!document.hidden) await reload();
    setTimeout(poll, everyMs);
  };
  reload().then(() => setTimeout(poll, everyMs));
  return reload;
}
