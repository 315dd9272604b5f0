import { asSentence } from "../view/words.js";

export const API = "/api/v1/snake";

/** The server's answer to a request that it did not carry out. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {{location?: string, value?: unknown}} [about] the part of the request that was at fault
   */
  constructor(status, message, about = {}) {
    super(message);
    this.status = status;
    this.about = about;
  }
}

/**
 * Fetches from the snake API. It throws a sentence that is fit to show.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(API + path, options).catch(() => {
    throw new Error("The server cannot be reached. Is Coil still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const message = problem.errors?.[0]?.message ?? problem.detail ?? `The server answered ${response.status}.`;
  throw new Refusal(response.status, message, problem.errors?.[0]);
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function get(path) {
  return (await request(path)).json();
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  return (await request(path, withJSON("POST", body))).json();
}

/**
 * @param {string} method
 * @param {unknown} body
 * @returns {RequestInit}
 */
export function withJSON(method, body) {
  return { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

/** @returns {Promise<"ok" | "stopping" | undefined>} nothing if Coil itself did not answer */
export async function askHealth() {
  const answer = await fetch("/healthz", { signal: AbortSignal.timeout(5000) })
    .then((response) => response.text())
    .catch(() => "");
  return /** @type {const} */ (["ok", "stopping"]).find((state) => state === answer.trim());
}

/** @param {unknown} error */
export function explain(error) {
  return asSentence(error instanceof Error ? error.message : String(error));
}

/**
 * Saves what a route answers. A plain link would put an error in the file, or in place of the page.
 * @param {string} path
 */
export async function download(path) {
  const response = await request(path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = /filename="?([^"]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}
