// The forms and buttons of the league's pages.

import { find, setText, show } from "../view/dom.js";
import { toast } from "../view/toast.js";
import { explain } from "./api.js";
import { copyText } from "./clipboard.js";
import { ask } from "./league-page.js";

/**
 * A form that is refused says why, and keeps what was typed.
 * @param {string} selector
 * @param {(fields: Record<string, string>, data: FormData) => Promise<string | void>} submit which may return what to say
 */
export function onSubmit(selector, submit) {
  const form = find(selector, HTMLFormElement);
  const [status, button] = [find("[role=status]", HTMLElement, form), find("[type=submit]", HTMLElement, form)];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    status.classList.remove("failed");
    setText(status, "One moment…");
    try {
      const data = new FormData(form);
      setText(status, (await submit(/** @type {Record<string, string>} */ (Object.fromEntries(data)), data)) ?? "");
    } catch (error) {
      status.classList.add("failed");
      setText(status, explain(error));
    }
    button.ariaDisabled = null;
  });
  return form;
}

/**
 * Puts the server's values in a form, but only once: after that they are the user's.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | string[]>} values
 */
export function fillOnce(form, values) {
  if (form.dataset.filled) return;
  form.dataset.filled = "true";
  for (const input of form.querySelectorAll("input")) {
    const value = values[input.name];
    if (value === undefined) continue;
    if (["checkbox", "radio"].includes(input.type)) input.checked = [value].flat().includes(input.value);
    else input.value = String(value);
  }
}

/**
 * @param {string} selector
 * @param {() => Promise<string | void>} act which may return what to say
 */
export function onClick(selector, act) {
  find(selector).addEventListener("click", async () => {
    const said = await act().catch(explain);
    if (said) toast(said);
  });
}

/**
 * Makes each box of a list enter or withdraw a bot, by the route that is its value.
 * @param {string} selector
 * @param {() => Promise<void>} reload
 */
export function listenToTicks(selector, reload) {
  find(selector).addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const bot = Number(target.value.split("/").at(-1));
    await ask(target.checked ? "PUT" : "DELETE", target.value, { bot }).catch((error) => toast(explain(error)));
    await reload();
  });
}

/**
 * Lets the buttons below a list of games turn its pages.
 * @param {() => Promise<void>} reload
 */
export function listenToPager(reload) {
  const pager = { from: 0, next: 0 };
  const turnTo = (/** @type {number} */ from) => {
    pager.from = from;
    return reload();
  };
  onClick("#earlier", () => turnTo(pager.next));
  onClick("#latest", () => turnTo(0));
  return pager;
}

export function listenToSecret() {
  const link = find("#secret-link", HTMLInputElement);
  link.addEventListener("focus", () => link.select());
  onClick("#copy-secret", async () => ((await copyText(link.value)) ? "Copied." : "Select the link, and copy it."));
  return (/** @type {string} */ href) => {
    link.value = href;
    show(find("#secret"), href);
  };
}

/**
 * @param {number | string} time
 * @returns {string} as a datetime-local field has it
 */
export function localTime(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
