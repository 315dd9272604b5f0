// Builds parts of a page from data. Strings become text nodes, so they are never read as markup.

/** @typedef {Node | string | number | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or just its class
 * @param {Child[]} children
 */
export function make(tag, properties, ...children) {
  const given = typeof properties === "string" ? properties && { className: properties } : properties;
  const element = Object.assign(document.createElement(tag), given);
  element.append(...nodesOf(children));
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .filter((child) => child !== false && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Gives an element new children, but keeps each node that would be the same, and so its focus
 * and any click on it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const [had, wanted] = [[...parent.childNodes], nodesOf(children)];
  for (const [index, node] of wanted.entries()) {
    const old = had[index];
    if (!old) parent.append(node);
    else if (old instanceof Element && old.cloneNode().isEqualNode(node.cloneNode())) refill(old, ...node.childNodes);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  }
  for (const extra of had.slice(wanted.length)) extra.remove();
}

/**
 * @param {[heading: string, className?: string][]} columns
 * @param {(Child | Child[])[][]} rows
 * @param {(index: number) => string} [classOf] a row
 */
export function makeTable(columns, rows, classOf = () => "") {
  const heads = columns.map(([heading, className = ""]) => make("th", { className, scope: "col" }, heading));
  const body = rows.map((cells, index) =>
    make("tr", classOf(index), ...cells.map((cell, column) => make("td", columns[column][1] ?? "", ...[cell].flat()))),
  );
  return make("table", "table", make("thead", "", make("tr", "", ...heads)), make("tbody", "", ...body));
}
