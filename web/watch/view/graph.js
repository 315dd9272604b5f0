// Who was ahead: each snake's chance as a band, stacked, with a dot for each moment.

import { find } from "../../shared/view/dom.js";

/** @import { Findings, Moment } from "../model/review.js" */
/** @import { Skin } from "../../shared/view/skins.js" */

const MOST_POINTS = 600;

/**
 * @param {Findings} findings
 * @param {Moment[]} moments
 * @param {Skin[]} skins
 */
export function drawGraph({ firstTurn, turns, chances }, moments, skins) {
  const length = turns - firstTurn;
  const count = Math.min(length, MOST_POINTS);
  const indexes = Array.from({ length: count + 1 }, (_, point) => Math.round((point * length) / count));
  const floor = indexes.map(() => 0);
  const bands = chances.map((chance, seat) => {
    const edge = () => indexes.map((index, point) => `${(100 * index) / length},${floor[point]}`);
    const top = edge();
    for (const [point, index] of indexes.entries()) floor[point] += chance[index];
    const band = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
    band.setAttribute("points", [...top, ...edge().reverse()].join(" "));
    band.style.fill = skins[seat].body;
    return band;
  });
  find("#bands", SVGElement).replaceChildren(...bands);

  const dots = moments.map(({ turn, seat, kind }) => {
    const index = turn - firstTurn;
    const above = chances.slice(0, Math.max(seat, 1)).reduce((sum, chance) => sum + chance[index], 0);
    const dot = document.createElement("span");
    dot.className = `dot ${kind}`;
    dot.style.left = `${(100 * index) / length}%`;
    dot.style.top = `${Math.min(Math.max(above, 12), 88)}%`;
    return dot;
  });
  find("#dots").replaceChildren(...dots);
}
