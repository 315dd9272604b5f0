import { count, formatWhen } from "../../league/view/words.js";
import { make, refill } from "../../shared/view/build.js";
import { find, setText, show, syncList } from "../../shared/view/dom.js";
import { asSentence, isolate } from "../../shared/view/words.js";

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

const PLACES = {
  arena: "in the arena",
  friends: "in a room",
  bots: "playing bots",
  solo: "playing solo",
  league: "used the league",
};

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
      make("small", "", `${present || place === "league" ? PLACES[place] : "has left"} · ${address}`),
      said && make("q", "", make("bdi", "", said)),
    ),
    host || banned
      ? make("span", banned ? "tag failing" : "tag", banned ? "banned" : "host")
      : make("button", { type: "button", value: String(id), ariaLabel: `Ban ${name}` }, "Ban"),
  );
  row.dataset.key = String(id);
  return row;
}

/** @param {{ready: boolean, cause?: string, unsaved: number, warnings?: string[]}} health */
export function renderHealth({ ready, cause, unsaved, warnings = [] }) {
  const waiting =
    unsaved > 0 && `Waiting in memory: ${count(unsaved, "game")}. Coil keeps trying, and loses them if it stops first.`;
  refill(
    find("#health"),
    make("h2", "", ready ? "Check the set-up" : "Games cannot be saved"),
    ...[cause, !ready && waiting, ...warnings.map(asSentence)].filter(Boolean).map((text) => make("p", "", text)),
  );
  show(find("#health"), !ready || warnings.length > 0);
}

/** @typedef {{id: string, kind: string, status: string, address?: string, players: {name: string}[]}} Waiting */

/** @param {{games: Waiting[], total: number}} backlog */
export function renderQueue({ games, total }) {
  refill(
    find("#queue"),
    ...games.map((game, i) =>
      makeWaiting(
        game,
        games.findIndex(({ address }) => address === game.address) === i &&
          games.some((other) => other !== game && other.address === game.address),
      ),
    ),
  );
  const more = total > games.length ? `And ${total - games.length} more.` : "";
  setText(find("#queue-note"), total === 0 ? "None is running or waiting." : more);
}

/**
 * @param {Waiting} game
 * @param {boolean} firstOfSeveral from its address
 */
function makeWaiting({ id, kind, status, address, players }, firstOfSeveral) {
  const names = players.slice(0, 2).map(({ name }) => isolate(name));
  const title = players.length > 2 ? `${names[0]} and ${players.length - 1} others` : names.join(" v ");
  const button = (/** @type {string} */ text, /** @type {string} */ path, /** @type {string} */ ariaLabel) =>
    make("button", { type: "button", value: path, ariaLabel }, text);
  return make(
    "li",
    "",
    make(
      "div",
      "words",
      make("a", { href: `/watch/${id}` }, title),
      make(
        "small",
        "",
        `${status === "running" ? "running" : "waiting"} · ${address ?? (kind === "match" ? "queued here" : kind)}`,
      ),
    ),
    address &&
      firstOfSeveral &&
      button("Cancel all", `/queue?address=${encodeURIComponent(address)}`, `Cancel all games from ${address}`),
    button("Cancel", `/games/${id}`, `Cancel ${title}`),
  );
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
