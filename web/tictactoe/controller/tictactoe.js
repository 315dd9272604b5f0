import { cue } from "../../shared/controller/sound.js";
import { find } from "../../shared/view/dom.js";
import { MOVE_ROUTES, TicTacToe } from "../model/tictactoe.js";
import { cells, renderTicTacToe } from "../view/tictactoe.js";
import { addressOf, readAddress } from "./address.js";
import { ask, Refusal } from "./move-api.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

const game = new TicTacToe();
let latest = new AbortController();

function render() {
  const address = addressOf(game);
  if (address !== location.search) history.replaceState(null, "", address);
  renderTicTacToe(game);
}

/** Asks how the game stands, and for the opponent's move if that is due. A newer call cancels this one. */
async function advance() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  game.trouble = undefined;
  render();
  try {
    game.analysis = await ask(game, "Analysis", signal);
    if (game.analysis?.turn && !game.myTurn) {
      const { move } = await ask(game, MOVE_ROUTES[game.level], signal);
      game.setMoves([...game.moves, move]);
      game.analysis = await ask(game, "Analysis", signal);
    }
    if (game.analysis?.line) cue(game.analysis.status === `${game.side}_won` ? "win" : "crash");
  } catch (error) {
    if (signal.aborted) return;
    game.trouble =
      error instanceof Refusal
        ? { text: `This game cannot be played: ${error.message}`, passing: false }
        : { text: "The server did not answer. Your game is kept in the address.", passing: true };
  }
  render();
}

/** @param {number} cell */
function play(cell) {
  if (!game.forecastFor(cell)) return;
  game.setMoves([...game.moves, `${cell}${game.side}`]);
  cue("beat");
  advance();
}

function newGame() {
  // The old game stays behind the back button.
  if (game.canUndo) history.pushState(null, "", location.search);
  game.restartFrom([]);
}

/** @param {number} cell */
function makeTabStop(cell) {
  for (const [i, button] of cells.entries()) button.tabIndex = i === cell ? 0 : -1;
}

function focusBoard() {
  cells.find((button) => button.tabIndex === 0)?.focus();
}

for (const [cell, button] of cells.entries()) {
  button.addEventListener("click", () => play(cell));
  button.addEventListener("focus", () => makeTabStop(cell));
  button.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    cells[((Math.floor(cell / 3) + dy + 3) % 3) * 3 + ((cell + dx + 3) % 3)].focus();
  });
}
makeTabStop(4);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[0-8]$/.test(event.key)) play(Number(event.key));
  if (Object.hasOwn(ARROWS, event.key) && event.target === document.body) {
    event.preventDefault();
    focusBoard();
  }
});
find("#undo").addEventListener("click", () => {
  if (!game.canUndo) return;
  game.undo();
  advance();
});
find("#new-game").addEventListener("click", () => {
  newGame();
  advance();
});
find("#retry").addEventListener("click", () => {
  focusBoard();
  advance();
});
find("#choices").addEventListener("change", ({ target }) => {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "side") newGame();
  Object.assign(game, { [name]: name === "hints" ? checked : value });
  if (name === "side") advance();
  else render();
});

function load() {
  readAddress(game);
  advance();
}
addEventListener("popstate", load);
load();
