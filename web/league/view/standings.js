import { make, makeTable } from "../../shared/view/build.js";
import { linkTo } from "./badge.js";
import { formatRating } from "./words.js";

/** @import { Standing } from "../model/league.js" */

/**
 * @param {Standing[]} standings
 * @param {number} ladder
 */
export function standingsTable(standings, ladder) {
  return makeTable(
    [
      ["Rank", "place"],
      ["Bot", "who"],
      ["Rating", "strong"],
      ["Games"],
      ["Won", "extra"],
      ["Drawn", "extra"],
      ["Lost", "extra"],
    ],
    standings.map(({ rank, bot, rating, mu, sigma, games, wins, draws, losses }) => [
      rank ?? make("small", "", "new"),
      linkTo(bot, `?ladder=${ladder}`),
      games ? make("span", { title: `μ ${mu.toFixed(2)}, σ ${sigma.toFixed(2)}` }, formatRating(rating)) : "–",
      ...[games, wins, draws, losses].map((number) => number.toLocaleString("en")),
    ]),
  );
}
