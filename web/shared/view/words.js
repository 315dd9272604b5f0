// The sentences that tell what happened.

/**
 * @param {string} cause
 * @param {string} other the snake that was hit
 */
export function describeCause(cause, other) {
  switch (cause) {
    case "out-of-health":
      return "Starved";
    case "hazard":
      return "Ran out of health in a hazard";
    case "wall-collision":
      return "Hit the wall";
    case "snake-self-collision":
      return "Ran into itself";
    case "snake-collision":
      return `Ran into ${other}`;
    case "head-collision":
      return `Ran into ${other} head-on`;
    case "timeout":
      return "Answered too late";
    case "fault":
      return "Gave no valid move";
    case "forfeit":
      return "Left the round";
    default:
      return `Went out (${cause})`;
  }
}

/** @param {string} error as the server words it */
export function asSentence(error) {
  return error.charAt(0).toUpperCase() + error.slice(1);
}

/**
 * Keeps text from a file or a bot from turning or breaking the words around it.
 * @param {string} text
 */
export function tame(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

/**
 * Keeps a name that runs right to left from turning the words around it.
 * @param {string} name
 */
export function isolate(name) {
  return `\u2068${tame(name)}\u2069`;
}

/** @param {{ruleset: string, map: string, width: number, height: number, wrap?: boolean, hazardDamage?: number, twists?: string[]}} game */
export function describeSetup({ ruleset, map, width, height, wrap, hazardDamage = 14, twists = [] }) {
  const extras = [
    wrap && ruleset === "classic" && "wrapping",
    map !== "standard" && `${map} map`,
    hazardDamage !== 14 && twists.length === 0 && `hazard damage ${hazardDamage}`,
    tame(twists.join(", ")),
  ];
  return [`${ruleset} rules`, ...extras.filter(Boolean), `${width}×${height}`].join(" · ");
}

/** @param {number} ms */
export function formatTime(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A time to the hundredth, as in 31.20 or 1:02.05.
 * @param {number} ms
 */
export function formatSplit(ms) {
  const hundredths = String(Math.floor(ms / 10) % 100).padStart(2, "0");
  return `${ms < 60_000 ? Math.floor(ms / 1000) : formatTime(ms)}.${hundredths}`;
}

/** @param {string[]} words */
export function listOf(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/**
 * How a result stands to the best before it.
 * @param {number} result
 * @param {number} best
 */
export function describeShortfall(result, best) {
  if (best === 0 || result > best) return "";
  return result === best ? "Level with your best." : `${best - result} short of your best.`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
