// What the server says of the workshop, as types. /api/v1/openapi.json describes each field.

/** @typedef {"python" | "javascript"} Language */
/** @typedef {{language: Language, source: string}} Program */
/** @typedef {{number: number, language: Language, savedAt: string}} Version */
/** @typedef {{id: number, name: string, draft: Program, passed: string[], error?: string, errorLine?: number, bot?: number, entered?: number, seenAt: string, versions?: Version[]}} Author */
/** @typedef {{host: boolean, open: boolean, refusal?: string, needsCode?: boolean, noPython?: string, author?: Author, draftTag?: string}} State */
/** @typedef {{id: string, title: string, text: string[], tips: Record<Language, string>, solutions: Partial<Record<Language, string>>}} Lesson */
/** @typedef {{starters: Record<Language, string>, lessons: Lesson[]}} Course */
/** @typedef {{kind: string, message: string, line?: number, advice: string}} Problem */
/** @typedef {{record?: string, outcome: "won" | "lost" | "draw" | "stopped" | "failed", turns: number, printed?: string, lastPrinted?: string, sent?: object[], problem?: Problem}} Run */
/** @typedef {{passed: boolean, message: string, move?: import("../../watch/model/review.js").MoveName, run?: Run}} Check */

export {};
