// A bot's rating, game by game.

import { make } from "../../shared/view/build.js";
import { count, formatRating, formatWhen } from "./words.js";

/** @import { RatingPoint } from "../model/league.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {RatingPoint[]} points */
export function curveOf(points) {
  if (points.length < 2) return [make("p", "hint", "Its curve appears after two games.")];
  const [first, last] = [points[0], points[points.length - 1]];
  const values = points.flatMap(({ rating, mu }) => [rating, mu]);
  const step = Math.max(...values) - Math.min(...values) > 40 ? 20 : 10;
  const [low, high] = [Math.floor(Math.min(...values) / step) * step, Math.ceil(Math.max(...values) / step) * step];
  const x = (/** @type {number} */ games) => (100 * (games - first.games)) / (last.games - first.games);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const line = (/** @type {"rating" | "mu"} */ key) => points.map((point) => `${x(point.games)},${y(point[key])}`);
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => high - index * step);

  const label = `Its rating went from ${formatRating(first.rating)} to ${formatRating(last.rating)} in ${count(last.games, "game")}`;
  const plot = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label });
  plot.append(
    shape("path", { class: "levels", d: levels.map((level) => `M0 ${y(level)}H100`).join("") }),
    shape("polygon", { class: "doubt", points: [...line("mu"), ...line("rating").reverse()].join(" ") }),
    shape("polyline", { class: "mu", points: line("mu").join(" ") }),
    shape("polyline", { class: "rating", points: line("rating").join(" ") }),
  );
  const ends = [first, last].map(({ games, at }) => make("span", "", `Game ${games} · ${formatWhen(at)}`));
  return [
    make("div", "scale", ...levels.map((level) => make("span", "", String(level).replace("-", "−")))),
    plot,
    make("div", "ends", ...ends),
    make("p", "hint", "The solid line is its rating. The dashed one is the best guess at its strength."),
  ];
}
