// What the server says of a player and of the daily challenge, as types.

/** @typedef {{name: string, points: number, ticks?: number, at: string, game?: string, mine?: boolean}} HighScore */
/** @typedef {HighScore & {settings: string, goal?: string}} Best */

/**
 * @typedef {object} Scores
 * @property {string} settings
 * @property {string[]} tables
 * @property {HighScore[]} today
 * @property {HighScore[]} allTime
 * @property {Record<string, HighScore[]>} times by goal
 * @property {HighScore} [best] one's own
 * @property {Record<string, number>} splits one's own fewest ticks to each goal
 */

/**
 * @typedef {object} Challenge
 * @property {string} day
 * @property {string[]} twists
 * @property {number[]} medals
 * @property {HighScore[]} table
 * @property {number} tries how many are ranked
 * @property {HighScore & {tries: number, medal: number}} [mine]
 * @property {number} streak
 */

/**
 * @typedef {object} Profile
 * @property {string} name
 * @property {number} color
 * @property {string} wear
 * @property {Record<number, boolean[]>} stars
 * @property {number} streak
 * @property {number} [puzzleRating]
 * @property {number} puzzlesSolved
 * @property {Best[]} bests
 * @property {Best[]} times
 * @property {{id: string, name: string, feat: string, earned: boolean}[]} wardrobe
 * @property {{id: number, name: string}[]} bots
 */

export {};
