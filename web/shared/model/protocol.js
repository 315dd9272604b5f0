// The messages of docs/protocol.md, as types.

/** @typedef {"n" | "e" | "s" | "w"} Direction */
/** @typedef {Direction | "left" | "right" | "forward"} Move */
/** @typedef {[x: number, y: number]} Cell */
/** @typedef {"friends" | "bots" | "solo" | "stage" | "party" | "daily"} Mode */

/**
 * @typedef {object} Settings
 * @property {string} ruleset
 * @property {string} map
 * @property {number} hazardDamage
 * @property {number} size
 * @property {number} tickMs
 * @property {boolean} wrap
 * @property {number} wins
 * @property {number} roundSeconds
 * @property {number} turnSeconds
 * @property {number} seats
 * @property {number} [stage]
 * @property {boolean} [waitForKey]
 * @property {boolean} [points]
 * @property {boolean} [teams]
 * @property {string[]} [twists]
 * @property {number} [apples]
 * @property {string} [day]
 */

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {number} color
 * @property {number} wins
 * @property {string} [wear]
 * @property {string} [bot]
 * @property {number} [keyboardOf]
 * @property {boolean} [watching]
 * @property {boolean} [queued]
 * @property {boolean} [away]
 * @property {boolean} [voted]
 */

/**
 * @typedef {object} Phase
 * @property {"lobby" | "countdown" | "playing" | "paused" | "roundOver" | "over"} name
 * @property {number} round
 * @property {number} [ms]
 * @property {number} [lastTurn]
 * @property {number[]} [awaiting]
 * @property {number} [winner]
 * @property {string} [reason]
 * @property {boolean[]} [stars]
 * @property {{for: string, player: number, count: number}[]} [awards]
 */

/** @typedef {{player: number, cause: string, by?: number}} Death */
/** @typedef {[x: number, y: number, layers: number]} Hazard */
/** @typedef {{player: number, body: Cell[], score: number, health: number, points?: number, team?: number, facing?: Direction, out?: Death}} SnakeData */

/** @typedef {{portals?: Cell[], poison?: Cell[], sight?: number}} Props What twists put on a board. */

/** @typedef {Pick<Settings, "tickMs" | "wrap" | "hazardDamage"> & Partial<Settings>} BoardSettings Outside a room, a board has only these. */

/**
 * @typedef {object} BoardData
 * @property {number} width
 * @property {number} height
 * @property {BoardSettings} settings
 * @property {number} turn
 * @property {SnakeData[]} snakes
 * @property {Cell[]} food
 * @property {Hazard[]} [hazards]
 * @property {Props} [props]
 * @property {string} [table]
 * @property {number} [hunger]
 * @property {boolean} [doublesTail]
 */

/**
 * @typedef {object} Tick
 * @property {undefined} [type]
 * @property {number} turn
 * @property {string} moves
 * @property {[seat: number, health: number][]} [health]
 * @property {Cell[]} [food]
 * @property {Hazard[]} [hazards]
 * @property {Death[]} [out]
 * @property {[seat: number, points: number][]} [points]
 */

/** @typedef {{player: number, name: string, color: number, text: string}} ChatLine */
/** @typedef {{type: "steer", dir: Move, turn?: number, player?: number}} Steer */
/** @typedef {{code: string, message: string}} Goodbye */
/** @typedef {"connecting" | "connected" | "reconnecting" | "waiting" | "away"} ConnectionState The last two wait for a full server, and one that is down. */
/** @typedef {{game?: string, scores?: string, unranked?: "paused" | "turnBased", error?: string}} Saved */

/**
 * @typedef {object} Snapshot
 * @property {"snapshot"} type
 * @property {number} you
 * @property {boolean} host
 * @property {string} code
 * @property {Mode} mode
 * @property {number} owner
 * @property {Player[]} players
 * @property {Settings} settings
 * @property {BoardData | null} board
 * @property {Phase} phase
 * @property {Saved} saved
 * @property {ChatLine[]} chat
 * @property {boolean} restored
 * @property {{id: number, name: string}[]} [removed]
 * @property {Player[]} [departed]
 */

/**
 * What rooms and arenas both send.
 * @typedef {({type: "chat"} & ChatLine)
 *   | {type: "erase", player: number}
 *   | {type: "rules", chat: boolean}
 *   | {type: "stopping", seconds: number}
 *   | {type: "error", command: string, message: string}
 *   | ({type: "bye"} & Goodbye)} CommonMessage
 */

/**
 * @typedef {Snapshot | Tick | CommonMessage
 *   | {type: "player", player: Player}
 *   | {type: "left", player: number, removed?: boolean}
 *   | {type: "owner", owner: number}
 *   | {type: "settings", settings: Settings}
 *   | {type: "board", board: BoardData | null, back?: boolean, next?: boolean}
 *   | {type: "phase", phase: Phase}
 *   | {type: "saved", saved: Saved}
 *   | ({type: "out"} & Death)
 *   | {type: "fault", player: number, message: string}} ServerMessage
 */

/**
 * @typedef {{type: "share" | "watch" | "play" | "pause" | "resume" | "leave" | "start" | "stop" | "rematch"}
 *   | Steer
 *   | {type: "chat", text: string}
 *   | {type: "profile", player: number, name?: string, color?: number}
 *   | {type: "remove" | "readmit", player: number}
 *   | {type: "bot", bot: string, name?: string}
 *   | {type: "settings", settings: Partial<Settings>}} Command
 */

/** @typedef {(command: Command) => boolean} Send Reports whether the command went out. */

export {};
