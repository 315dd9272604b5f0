/** @typedef {"x" | "o"} Side */
/** @typedef {"random" | "simple" | "expert"} Level */
/** @typedef {{cell: number, result: "win" | "draw" | "loss", in: number}} Forecast */

/**
 * @typedef {object} Analysis
 * @property {string} board
 * @property {"playing" | "x_won" | "o_won" | "draw"} status
 * @property {Side} [turn]
 * @property {number[]} [line]
 * @property {Forecast[]} moves
 */

/** @typedef {{id: number, route: string, url: string, status: number, body: string}} Exchange */

/** @type {Record<Level, string>} */
export const MOVE_ROUTES = { random: "RandomMove", simple: "SimpleMove", expert: "ExpertMove" };

/** A game of tic-tac-toe. It has no rules: whose turn it is, and who won, come from Analysis. */
export class TicTacToe {
  /** @type {string[]} */
  moves = [];
  /** @type {Level} */
  level = "simple";
  /** @type {Side} */
  side = "x";
  hints = false;
  /** @type {Analysis | undefined} Of these moves, once it has come. */
  analysis;
  /** @type {{text: string, passing: boolean} | undefined} */
  trouble;
  /** @type {Exchange[]} The latest request for a move, and the latest for an analysis. */
  exchanges = [];

  /** The symbol on each cell, or "". It is read from the moves, so that one's own shows at once. */
  get marks() {
    const marks = Array(9).fill("");
    for (const [cell, symbol = ""] of this.moves) if (cell in marks) marks[Number(cell)] ||= symbol;
    return marks;
  }

  get myTurn() {
    return this.analysis?.turn === this.side;
  }

  get canUndo() {
    return this.#lastOwnMove >= 0;
  }

  get #lastOwnMove() {
    return this.moves.findLastIndex((move) => move.endsWith(this.side));
  }

  /** @param {number} cell */
  forecastFor(cell) {
    return this.myTurn ? this.analysis?.moves.find((move) => move.cell === cell) : undefined;
  }

  /** @param {string[]} moves */
  setMoves(moves) {
    this.moves = moves;
    this.analysis = undefined;
    this.trouble = undefined;
  }

  /**
   * Goes to another position, which the requests on show are not about.
   * @param {string[]} moves
   */
  restartFrom(moves) {
    this.setMoves(moves);
    this.exchanges = [];
  }

  /** Takes back one's last move, and the reply to it. */
  undo() {
    this.restartFrom(this.moves.slice(0, this.#lastOwnMove));
  }

  /** @param {Exchange} exchange */
  record(exchange) {
    const isAnalysis = (/** @type {Exchange} */ { route }) => route === "Analysis";
    this.exchanges = [...this.exchanges.filter((old) => isAnalysis(old) !== isAnalysis(exchange)), exchange];
  }
}
