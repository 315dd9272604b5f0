// The arena's messages in docs/protocol.md, as types.

/** @import { Cell, ChatLine, CommonMessage, Death, Steer } from "../../shared/model/protocol.js" */

/** @typedef {{player: number, name: string, color: number, wear?: string, bot?: boolean, bounty?: number}} Who */
/** @typedef {Who & {id: number, head: Cell, body: string, boosted?: boolean, safe?: number}} Sighting */
/** @typedef {Who & {length: number, head: Cell}} Leader */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Area The right and bottom are just outside it. */

/**
 * @typedef {object} ArenaTick
 * @property {undefined} [type]
 * @property {number} turn
 * @property {number[]} [gone]
 * @property {string} moves
 * @property {Death[]} [out]
 * @property {Sighting[]} [snakes]
 * @property {Area} [view]
 * @property {Cell[]} [cleared]
 * @property {Cell[]} [food]
 */

/**
 * @typedef {object} ArenaSnapshot
 * @property {"snapshot"} type
 * @property {number} you
 * @property {string} name
 * @property {number} color
 * @property {boolean} playing
 * @property {boolean} returned
 * @property {number} arena
 * @property {number} side
 * @property {number} sight
 * @property {number} tickMs
 * @property {ChatLine[]} chat
 */

/** @typedef {{rank: number, snakes: number, people: number, leaders: Leader[], map: string}} Standings */

/**
 * @typedef {ArenaSnapshot | ArenaTick | CommonMessage
 *   | ({type: "scores"} & Standings)
 *   | {type: "profile", name: string, color: number}} ArenaMessage
 */

/**
 * @typedef {{type: "play" | "leave"}
 *   | Steer
 *   | {type: "boost", on: boolean}
 *   | {type: "chat", text: string}
 *   | {type: "profile", name?: string, color?: number}} ArenaCommand
 */

export {};
