// The forms and buttons of the league's pages.

import { explain } from "../../shared/controller/api.js";
import { copyText } from "../../shared/controller/clipboard.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { ask } from "./page.js";

/**
 * A form that is refused says why, and keeps what was typed.
 * @param {string} selector
 * @param {(fields: Record<string, string>, data: FormData) => Promise<string | void>} submit which may return what to say
 */
export function onSubmit(selector, submit) {
  const form = find(selector, HTMLFormElement);
  const [status, button] = [find("[role=status]", HTMLElement, form), find("[type=submit]", HTMLElement, form)];
  // The browser's own check would stop, without a word, at a field that is hidden.
  form.noValidate = true;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const inputs = [...form.querySelectorAll("input")];
    const hidden = inputs.filter((input) => input.getClientRects().length === 0);
    if (button.ariaDisabled || !inputs.every((input) => hidden.includes(input) || input.reportValidity())) return;
    button.ariaDisabled = "true";
    status.classList.remove("failed");
    setText(status, "One moment…");
    try {
      const data = new FormData(form);
      for (const { name } of hidden) data.delete(name);
      setText(status, (await submit(/** @type {Record<string, string>} */ (Object.fromEntries(data)), data)) ?? "");
    } catch (error) {
      status.classList.add("failed");
      setText(status, explain(error));
    }
    button.ariaDisabled = null;
  });
  return form;
}

/** @type {WeakMap<HTMLFormElement, Map<string, string>>} by name, what each field had when it last agreed with the server */
const saved = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function textOf(form, name) {
  return String(new FormData(form).getAll(name).sort());
}

/**
 * Keeps a form up to date with the server, apart from the fields that the user has changed.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | string[]>} values
 */
export function fill(form, values) {
  const before = saved.get(form) ?? new Map();
  saved.set(form, before);
  for (const [name, value] of Object.entries(values)) {
    const inputs = [...form.querySelectorAll("input")].filter((input) => input.name === name);
    const agreed = before.get(name);
    if (Array.isArray(value)) {
      // Each box counts by itself, or ticking one would hold on to the others as they were.
      for (const box of inputs) {
        const untouched = agreed === undefined || box.checked === agreed.split(",").includes(box.value);
        if (untouched) box.checked = value.includes(box.value);
      }
      before.set(name, String(value.toSorted()));
    } else if (agreed === undefined || agreed === textOf(form, name)) {
      for (const input of inputs) {
        if (["checkbox", "radio"].includes(input.type)) input.checked = value === input.value;
        else if (input.value !== String(value)) input.value = String(value);
      }
      before.set(name, textOf(form, name));
    }
  }
}

/**
 * Is {@link onSubmit} for a form that {@link fill} fills. It sends only what the user has
 * changed, so that a form which was left open undoes nobody's later change.
 * @param {string} selector
 * @param {(fields: Record<string, string>, data: FormData) => Record<string, unknown>} read gives the body, by the fields' names
 * @param {(body: object) => Promise<unknown>} save
 * @param {() => Promise<void>} reload
 */
export function onSave(selector, read, save, reload) {
  const form = onSubmit(selector, async (fields, data) => {
    // A list of boxes is sent whole, so those that the user has not touched must be fresh.
    const boxes = new Set(
      [...form.querySelectorAll("input")].flatMap(({ type, name }) => (type === "checkbox" ? name : [])),
    );
    if (boxes.size > 0) await reload();
    for (const name of boxes) {
      data.delete(name);
      for (const value of new FormData(form).getAll(name)) data.append(name, value);
    }
    const before = saved.get(form) ?? new Map();
    const changes = Object.entries(read(fields, data)).filter(
      ([name, value]) => value !== undefined && textOf(form, name) !== (before.get(name) ?? ""),
    );
    if (changes.length === 0) return "Nothing was changed.";
    const sent = changes.map(([name]) => [name, textOf(form, name)]);
    await save(Object.fromEntries(changes));
    for (const [name, text] of sent) before.set(name, text);
    await reload();
    return "Saved.";
  });
  return form;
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

/**
 * @param {string} typed in a datetime-local field
 * @returns {string} with this browser's offset, so that the server can quote it as it was typed
 */
export function withOffset(typed) {
  const minutes = -new Date(typed).getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${typed.slice(0, 16)}:00${minutes < 0 ? "-" : "+"}${offset}`;
}
