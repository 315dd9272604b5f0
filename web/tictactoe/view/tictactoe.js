import { find, instantiate, setText, show, syncList } from "../../shared/view/dom.js";

/** @import { Exchange, TicTacToe } from "../model/tictactoe.js" */

const ROWS = ["top", "middle", "bottom"];
const COLUMNS = ["left", "centre", "right"];
const RESULTS = { win: "Win", draw: "Draw", loss: "Loss" };

export const cells = Array.from({ length: 9 }, (_, cell) => {
  const button = instantiate("#cell");
  setText(find(".number", HTMLElement, button), cell);
  return button;
});
find("#grid").append(...cells);

/** @param {TicTacToe} game */
export function renderTicTacToe(game) {
  for (const [cell, mark] of game.marks.entries()) renderCell(game, cell, mark);
  setText(find("#status"), describeStatus(game));
  find("#status").classList.toggle("result", game.analysis !== undefined && !game.analysis.turn);
  show(find("#status"), !game.trouble);
  show(find("#trouble"), game.trouble);
  setText(find("#trouble-text"), game.trouble?.text ?? "");
  show(find("#retry"), game.trouble?.passing);
  // Unlike disabled, this lets the button keep the focus after the last undo.
  find("#undo").ariaDisabled = String(!game.canUndo);
  find("#new-game").classList.toggle("primary", game.analysis ? !game.analysis.turn : game.trouble?.passing === false);

  for (const input of find("#choices").querySelectorAll("input")) {
    input.checked = input.name === "hints" ? game.hints : input.value === game.level || input.value === game.side;
  }
  show(find("#hint-note"), game.hints);
  const idOf = (/** @type {Exchange} */ exchange) => exchange.id;
  syncList(find("#requests"), game.exchanges, idOf, createExchange);
}

/**
 * @param {TicTacToe} game
 * @param {number} cell
 * @param {string} mark
 */
function renderCell(game, cell, mark) {
  const button = cells[cell];
  const forecast = game.forecastFor(cell);
  const shown = game.hints ? forecast : undefined;
  const hint = shown ? `${RESULTS[shown.result]}${shown.result === "draw" ? "" : ` in ${shown.in}`}` : "";
  const won = game.analysis?.line?.includes(cell) ?? false;

  Object.assign(button.dataset, { mark, result: shown?.result ?? "", ghost: forecast ? game.side : "" });
  button.classList.toggle("won", won);
  button.ariaDisabled = String(!forecast);
  setText(find(".forecast", HTMLElement, button), hint);
  const place = `${ROWS[Math.floor(cell / 3)]} ${COLUMNS[cell % 3]}${won ? ", in the winning line" : ""}`;
  button.ariaLabel = `${cell} ${mark.toUpperCase() || hint || "free"}, ${place}`;
}

/** @param {TicTacToe} game */
function describeStatus({ analysis, side, myTurn, moves }) {
  const opponent = side === "x" ? "O" : "X";
  if (analysis?.status === "draw") return "A draw.";
  if (analysis?.line) return analysis.status === `${side}_won` ? "You win!" : `${opponent} wins.`;
  if (!myTurn) return "…";
  return moves.length > 0
    ? `${opponent} took cell ${moves.at(-1)?.[0]}. Your turn.`
    : `Your turn, as ${side.toUpperCase()}.`;
}

/** @param {Exchange} exchange */
function createExchange({ route, url, status, body }) {
  const details = /** @type {HTMLDetailsElement} */ (instantiate("#request"));
  // An analysis is long, so it starts folded.
  details.open = route !== "Analysis";
  setText(find(".line", HTMLElement, details), `GET ${url}`);
  // Spaces let it wrap between fields, and each of an analysis's moves gets a line.
  const answer = body
    .trim()
    .replace(/([[,])(?=\{"move")/g, "$1\n  ")
    .replaceAll(',"', ', "');
  setText(find("pre", HTMLElement, details), `$ curl '${location.origin}${url}'\n\n${status} ${answer}`);
  return details;
}
