// What the server says of stored games, as types.

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {"round" | "solo" | "import" | "match" | "ladder" | "tournament"} kind
 * @property {string} endedAt
 * @property {string} ruleset
 * @property {string} map
 * @property {number} width
 * @property {number} height
 * @property {number} [firstTurn]
 * @property {number} turns
 * @property {number} [points]
 * @property {string[]} [twists]
 * @property {{name: string, color?: string, skin?: number, length: number, won?: boolean, drew?: boolean}[]} players
 * @property {boolean} [draw]
 * @property {boolean} [stopped]
 */

/** @typedef {{games: Summary[], next?: number, trouble?: string}} GameList */

export {};
