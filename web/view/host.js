import { make, refill } from "./build.js";
import { find, setText, show, syncList } from "./dom.js";
import { count, formatWhen } from "./league-words.js";
import { isolate } from "./words.js";

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {string} address
 * @property {number} sharing
 * @property {keyof typeof PLACES} place
 * @property {boolean} present
 * @property {boolean} [host]
 * @property {boolean} [banned]
 * @property {string} [said]
 */

/** @typedef {{id: number, name?: string, addresses?: string, since: string}} Ban */

const PLACES = { arena: "in the arena", friends: "in a room", bots: "playing bots", solo: "playing solo" };

/**
 * @param {{people: Person[], total: number}} list
 * @param {boolean} searching
 */
export function renderPeople({ people, total }, searching) {
  const list = find("#people");
  // Rows stay where they are while the host aims at one, or a new line of chat would swap them.
  if (list.matches(":hover") && matchMedia("(hover: hover)").matches && !searching) {
    const shown = [...list.children].map((row) => Number(row.getAttribute("data-key")));
    const place = (/** @type {Person} */ { id }) => (shown.includes(id) ? shown.indexOf(id) : shown.length);
    people = people.toSorted((a, b) => place(a) - place(b));
  }
  refill(list, ...people.map(makePerson));
  const none = searching ? "Nobody matches." : "Nobody has played since the server started.";
  setText(
    find("#people-note"),
    total === 0 ? none : total > people.length ? `And ${total - people.length} more. Search to find them.` : "",
  );
}

/** @param {Person} person */
function makePerson({ id, name, address, place, present, host, banned, said }) {
  const row = make(
    "li",
    "",
    make(
      "div",
      "words",
      make("b", "", make("bdi", "", name)),
      make("small", "", `${present ? PLACES[place] : "has left"} · ${address}`),
      said && make("q", "", make("bdi", "", said)),
    ),
    host || banned
      ? make("span", banned ? "tag failing" : "tag", banned ? "banned" : "host")
      : make("button", { type: "button", value: String(id), ariaLabel: `Ban ${name}` }, "Ban"),
  );
  row.dataset.key = String(id);
  return row;
}

/** @param {{chat: boolean, bans: Ban[]}} rules */
export function renderRules({ chat, bans }) {
  find("#chat", HTMLInputElement).checked = chat;
  syncList(find("#bans"), bans, (ban) => ban.id, makeBan);
  show(find("#no-bans"), bans.length === 0);
}

/** @param {Ban} ban */
function makeBan({ id, name, addresses, since }) {
  const what = name ? `${addresses ? `browser and ${addresses}` : "browser"} · ` : "";
  return make(
    "li",
    "",
    make(
      "div",
      "words",
      make("b", "", make("bdi", "", name ?? addresses)),
      make("small", "", what + formatWhen(since)),
    ),
    make("button", { type: "button", value: String(id), ariaLabel: `Lift the ban of ${name ?? addresses}` }, "Lift"),
  );
}

/** @param {Person} person */
export function renderConfirm({ name, address, sharing }) {
  setText(find("#confirm-title"), `Ban ${isolate(name)}?`);
  const others = sharing > 0 ? `, and so ${count(sharing, "other player")}` : "";
  setText(find("#confirm-address"), `Also ban the address ${address}${others}`);
}
