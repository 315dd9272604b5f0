// What the server says of the league, as types. /api/v1/openapi.json describes each field.

/**
 * @template T
 * @typedef {{items: T[], next?: number}} Page
 */

/** @typedef {{entry: "open" | "invite" | "closed", workshop: boolean, host: boolean, link: string, networks?: string[], barred?: Badge[], queued: number, running: number}} Overview */
/** @typedef {{ruleset: string, map: string, width: number, height: number, timeoutMs: number, hazardDamage: number}} Rules */

/** @typedef {{id: number, name: string, color?: string, status: "active" | "paused" | "failing" | "removed", yardstick?: boolean}} Badge */
/** @typedef {{at: string, author?: string, color?: string, move?: string, shout?: string, latencyMs: number, problem?: string}} Trial */
/** @typedef {Badge & {author?: string, reason?: string, maxGames: number, enteredAt: string, ladders?: number[], url?: string, language?: string, trial?: Trial, lastFault?: string}} Bot */

/** @typedef {{id: number, name: string, rules: Rules, seats: number, gamesPerHour: number, paused: boolean, games: number}} Ladder */
/** @typedef {{id: string, status: string, players: {name: string}[]}} Pending */
/** @typedef {Ladder & {yardsticks: string[], playing: Pending[]}} LadderState */
/** @typedef {{rank?: number, bot: Badge, rating: number, mu: number, sigma: number, games: number, wins: number, draws: number, losses: number}} Standing */
/** @typedef {{game?: string, tournament?: number, turns: number, endedAt: string, seats: {bot: Badge, place: number, cause?: string}[]}} Played */

/** @typedef {{games: number, at: string, rating: number, mu: number}} RatingPoint */
/** @typedef {{bot: Badge, wins: number, draws: number, losses: number}} Rivalry */
/**
 * @typedef {object} Profile
 * @property {Standing} standing
 * @property {boolean} playing
 * @property {RatingPoint[]} curve
 * @property {number} games
 * @property {Rivalry[]} rivals
 * @property {Record<string, number>} deaths
 * @property {{moves: number, medianMs: number, p99Ms: number, maxMs: number, timeouts: number, faults: number}} latency
 */

/**
 * @typedef {object} Tournament
 * @property {number} id
 * @property {string} name
 * @property {"elimination" | "round-robin"} format
 * @property {number} [seats]
 * @property {number} bestOf
 * @property {number} replays
 * @property {Rules} rules
 * @property {number} [seedFrom]
 * @property {number[]} [seedOrder]
 * @property {boolean} [everyone]
 * @property {string} deadline
 * @property {"open" | "held" | "running" | "finished" | "cancelled"} status
 */
/** @typedef {{place: number, seed: number, bot: Badge, points: number, won: number, drawn: number, lost: number, gamesWon: number, gamesLost: number}} Entrant */
/**
 * @typedef {object} Meeting
 * @property {number} number
 * @property {number} round
 * @property {number[]} sides
 * @property {number[]} wins
 * @property {number[]} [through]
 * @property {boolean} over
 * @property {number} [winner]
 * @property {boolean} [bye]
 * @property {boolean} [bySeed]
 * @property {{id?: string, winner?: number}[]} games
 */
/** @typedef {Tournament & {entrants: Entrant[], leftOut?: Badge[], down?: Badge[], tieBreak?: "between" | "games" | "seed", matches: Meeting[], next?: {match: number, game?: string, seats?: number[], walkover?: boolean}}} TournamentState */

export {};
