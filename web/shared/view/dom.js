// Users' text reaches the page only through setText or build.js, so it is never read as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/** @param {string} selector of a template */
export function instantiate(selector) {
  return /** @type {HTMLElement} */ (find(selector, HTMLTemplateElement).content.children[0].cloneNode(true));
}

/**
 * Leaves equal text alone, so that selections last and screen readers do not repeat it.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * @param {HTMLElement} element
 * @param {unknown} shown
 */
export function show(element, shown) {
  element.toggleAttribute("hidden", !shown);
}

/**
 * Moves an element, unless it is there already: moving would drop its focus.
 * @param {Element} element
 * @param {Element} parent
 */
export function place(element, parent) {
  if (element.parentNode !== parent) parent.append(element);
}

/**
 * Gives a list one child for each item. A child lasts as long as its key, and
 * so do its focus and any click on it.
 * @template T
 * @param {Element} list
 * @param {T[]} items
 * @param {(item: T) => number} keyOf
 * @param {(item: T) => HTMLElement} create
 * @param {(child: HTMLElement, item: T) => void} [update]
 */
export function syncList(list, items, keyOf, create, update) {
  const unused = new Map([...list.children].map((child) => [child.getAttribute("data-key"), child]));
  /** @type {Element | undefined} */
  let previous;
  for (const item of items) {
    const key = String(keyOf(item));
    const child = /** @type {HTMLElement} */ (unused.get(key) ?? create(item));
    if (!unused.delete(key)) {
      child.dataset.key = key;
      list.insertBefore(child, previous ? previous.nextSibling : list.firstChild);
    }
    update?.(child, item);
    previous = child;
  }
  for (const child of unused.values()) child.remove();
}

/** @param {EventTarget | null} target */
export function isTextField(target) {
  return target instanceof HTMLInputElement && target.type === "text";
}
