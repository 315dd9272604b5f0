/**
 * @typedef {object} Skin
 * @property {string} name
 * @property {string} body
 * @property {string} edge
 * @property {string} ink the colour of the mark
 * @property {string} mark an SVG path within 10 units of the origin
 */

const LIGHT = "#ffffff";
const DARK = "#1f2937";

// Each colour has a shape of its own, so snakes differ without colour vision too.
const TABLE = [
  ["Blue dots", "#3b82f6", "#1e4fae", LIGHT, "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0"],
  ["Orange triangles", "#fb923c", "#b4500f", DARK, "M0-10 10 7H-10z"],
  ["Purple crosses", "#9333ea", "#5b1a99", LIGHT, "M-9-5l4-4 5 5 5-5 4 4-5 5 5 5-4 4-5-5-5 5-4-4 5-5z"],
  ["Yellow squares", "#fde047", "#a58a08", DARK, "M-7-7h14v14H-7z"],
  ["Pink hearts", "#ec4899", "#9d1c5c", LIGHT, "M0 9-8 1A5 5 0 0 1 0-5a5 5 0 0 1 8 6z"],
  ["Teal rings", "#2dd4bf", "#0d8073", DARK, "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0M-5 0a5 5 0 1 1 10 0a5 5 0 1 1-10 0"],
  ["Red pluses", "#dc2626", "#881515", LIGHT, "M-3-10h6v7h7v6H3v7h-6V3h-7v-6h7z"],
  ["Lime diamonds", "#a3e635", "#58850f", DARK, "M0-10 7 0 0 10-7 0z"],
  ["Sky stars", "#7dd3fc", "#1f7fae", DARK, "M0-10 3-4 10-3 5 2 6 9 0 6-6 9-5 2-10-3-3-4z"],
  ["Brown dashes", "#92561c", "#55300c", LIGHT, "M-10-3h20v6h-20z"],
  ["Indigo moons", "#4f46e5", "#2b2591", LIGHT, "M4-9a9.5 9.5 0 1 0 0 18a12 12 0 0 1 0-18"],
  ["Green bolts", "#16a34a", "#0c5c2a", LIGHT, "M3-11-8 2h6l-1 9L8-2H2z"],
  ["Peach hourglasses", "#fecdaa", "#b0733f", DARK, "M-8-9H8L2 0l6 9H-8l6-9z"],
  ["Silver drops", "#dbe2ea", "#717f91", DARK, "M0-11 6 0A7 7 0 1 1-6 0z"],
  ["Berry chevrons", "#9f1239", "#5c0820", LIGHT, "M0-8 10 2 6 7 0 1-6 7-10 2z"],
  ["Slate arches", "#64748b", "#353f4e", LIGHT, "M-9 8V0A9 9 0 0 1 9 0v8H4V0a4 4 0 0 0-8 0v8z"],
];

/** @type {Skin[]} */
export const SKINS = TABLE.map(([name, body, edge, ink, mark]) => ({ name, body, edge, ink, mark }));

/** @param {string} color as in #3b82f6 */
function channelsOf(color) {
  return [1, 3, 5].map((i) => Number.parseInt(color.slice(i, i + 2), 16));
}

/**
 * A skin in a colour that a bot chose, if that is a colour at all.
 * @param {Skin} skin
 * @param {string} color
 * @returns {Skin}
 */
function dyed(skin, color) {
  const digits = /^#([\da-f]{6}|[\da-f]{3})$/i.exec(color)?.[1];
  if (!digits) return skin;
  const hex = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  const [red, green, blue] = channelsOf(`#${hex}`);
  const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  // A snake that is nearly black needs a light edge, to show on a dark board.
  const edge = brightness < 50 ? "#8b98a5" : `rgb(${red * 0.58} ${green * 0.58} ${blue * 0.58})`;
  return { ...skin, body: `#${hex}`, edge, ink: brightness > 150 ? DARK : LIGHT };
}

// Below this distance two snakes are hard to tell apart. GIFs have the same.
const ALIKE = 150;

/**
 * Returns the first skin that is unlike those in use, or else the least alike.
 * @param {Skin[]} wishes
 * @param {Skin[]} used
 */
function leastAlike(wishes, used) {
  const distance = (/** @type {Skin} */ a, /** @type {Skin} */ b) => {
    const [red, green, blue] = channelsOf(a.body).map((value, i) => value - channelsOf(b.body)[i]);
    return Math.sqrt(2 * red * red + 4 * green * green + 3 * blue * blue);
  };
  const gaps = wishes.map((wish) => Math.min(ALIKE, ...used.map((other) => distance(wish, other))));
  return wishes[gaps.indexOf(Math.max(...gaps))];
}

export const TEAMS = ["Blue", "Orange"];

const TEAM_SKINS = TEAMS.map((_, team) => SKINS.map(({ mark }) => ({ ...SKINS[team], mark })));

/**
 * In a team, a snake wears its team's colour and its own mark.
 * @param {number} color
 * @param {number} [team] counted from 1
 */
export function skinOf(color, team = 0) {
  return TEAM_SKINS[team - 1]?.[color] ?? SKINS[color];
}

/** @param {number} first */
function skinsFrom(first) {
  return SKINS.map((_, i) => SKINS[(first + i) % SKINS.length]);
}

/**
 * Gives a recorded game's snakes the colours that they had in their room, or else their bots' own.
 * @param {{color?: string, skin?: number, team?: number}[]} players
 */
export function skinsOf(players) {
  /** @type {Skin[]} */
  const skins = [];
  for (const [seat, { color = "", skin = 0, team }] of players.entries()) {
    const spare = skinsFrom(seat);
    const fixed = skinOf(skin - 1, team) ?? (seat < SKINS.length ? undefined : spare[0]);
    skins.push(fixed ?? { ...leastAlike([dyed(spare[0], color), ...spare], skins), mark: spare[0].mark });
  }
  return skins;
}

/**
 * A league's bot has the same mark wherever it is shown. Of two that look alike, the second changes its colour.
 * @param {{id: number, color?: string}[]} bots
 */
export function skinsOfBots(bots) {
  /** @type {Skin[]} */
  const skins = [];
  for (const { id, color = "" } of bots) {
    const spare = skinsFrom(id);
    skins.push({ ...leastAlike([dyed(spare[0], color), ...spare], skins), mark: spare[0].mark });
  }
  return skins;
}

const SVG = "http://www.w3.org/2000/svg";

/**
 * Shows a snake's colour and mark in an element.
 * @param {HTMLElement} element
 * @param {number} color
 * @param {Skin} [skin]
 */
export function paintEmblem(element, color, skin = SKINS[color]) {
  if (element.dataset.color === String(color) && element.dataset.body === skin.body) return;
  element.dataset.body = skin.body;
  element.dataset.color = String(color);
  const mark = document.createElementNS(SVG, "path");
  mark.setAttribute("d", skin.mark);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "-18 -18 36 36");
  svg.setAttribute("aria-hidden", "true");
  svg.append(mark);
  element.classList.add("emblem");
  element.style.background = skin.body;
  element.style.borderColor = skin.edge;
  element.style.color = skin.ink;
  element.replaceChildren(svg);
}
