/**
 * A shell command that posts a request to a bot's /move.
 * @param {string} bot its address, as it was typed
 * @param {unknown} request
 */
export function curlCommand(bot, request) {
  const [address, ...query] = (/[.:/]/.test(bot) && !bot.startsWith("expert") ? bot : "localhost:8000").split("?");
  const url = [`${address.includes("://") ? "" : "http://"}${address.replace(/\/+$/, "")}/move`, ...query].join("?");
  // With only ASCII left, no name or shout can act on a terminal.
  const hex = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const body = JSON.stringify(request).replace(/[^ -~]|['!]/g, hex);
  return `curl ${quote(url)} -H 'Content-Type: application/json' -d '${body}'`;
}

/** @param {string} text */
function quote(text) {
  return `'${text.replaceAll("'", "%27")}'`;
}
