import { headingOf, step } from "../../shared/model/direction.js";
import { BoardView } from "../../shared/view/board.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { SKINS } from "../../shared/view/skins.js";
import { addDisc } from "../../shared/view/snake.js";
import { palette } from "../../shared/view/theme.js";
import { countOf, describeCause } from "../../shared/view/words.js";
import { drawMove } from "../../watch/view/arrows.js";

/** @import { Puzzle } from "../model/puzzle.js" */

const boardView = new BoardView(find("#board", HTMLCanvasElement));
const touchScreen = matchMedia("(pointer: coarse)");

/**
 * @param {Puzzle} puzzle
 * @returns {[title: string, text: string]}
 */
function describe({ status, board, data, hint, revealed }) {
  const [mine, rival] = board.snakes;
  const task = `Trap it in ${countOf(data.moves, "move")}`;
  if (status === "solved") return [revealed ? "That is the solution" : "Solved!", "The rival had no way out."];
  if (status === "wrong" && mine.out)
    return ["Not that way", `${describeCause(mine.out.cause, "the rival").replace("itself", "yourself")}.`];
  if (status === "wrong") return ["It gets away", "After that move, you can no longer trap it in time."];
  if (revealed) return [task, "Watch the solution."];
  if (hint) return [task, `Go ${hint}.`];
  if (board.turn > 0) return [task, `Good. ${countOf(data.moves - board.turn, "move")} to go.`];
  const lead = mine.body.length - rival.body.length;
  const length = lead === 0 ? "as long as the rival" : `${lead > 0 ? "longer" : "shorter"} by ${Math.abs(lead)}`;
  return [
    task,
    `You are blue, and ${length}. ${touchScreen.matches ? "Swipe, or tap the next cell." : "Move with the arrow keys."}`,
  ];
}

/**
 * @param {Puzzle} puzzle
 * @param {number} ratingBefore
 */
export function renderPuzzle(puzzle, ratingBefore) {
  const { status, you, data, revealed } = puzzle;
  const [title, text] = describe(puzzle);
  const change = you.rating - ratingBefore;
  show(find("#puzzle"), true);
  find("#puzzle").dataset.status = revealed ? "" : status;
  setText(find("#task"), title);
  setText(find("#status"), text);
  setText(find("#rating"), you.rating);
  setText(find("#change"), change === 0 ? "" : `${change > 0 ? "+" : "−"}${Math.abs(change)}`);
  find("#change").classList.toggle("gained", change > 0);
  setText(find("#difficulty"), data.rating);
  setText(find("#solved"), you.solved);
  show(find("#hint"), status === "playing");
  show(find("#solution"), status !== "solved");
  show(find("#retry"), status === "wrong" || (status === "solved" && revealed));
  show(find("#next"), status !== "playing");
  find("#retry").classList.toggle("primary", status === "wrong");
  find("#next").classList.toggle("primary", status === "solved");
}

/**
 * @param {Puzzle} puzzle
 * @param {string | undefined} wear
 * @param {number} now
 */
export function drawPuzzle(puzzle, wear, now) {
  const { board, hint } = puzzle;
  const [head] = board.snakes[0].body;
  boardView.draw(
    board,
    ({ player, body }) => ({
      skin: SKINS[player],
      gaze: headingOf(body),
      mine: player === 0,
      wear: player === 0 ? wear : undefined,
      lingers: true,
    }),
    now,
    (pen) => {
      if (!puzzle.takesMoves || board.motion.lag(now) > 0) return;
      pen.beginPath();
      for (const [x, y] of puzzle.ways.map((way) => step(head, way))) addDisc(pen, [x + 0.5, y + 0.5], 0.12);
      pen.fillStyle = `${palette().text}55`;
      pen.fill();
    },
  );
  if (hint) boardView.overlay((pen) => drawMove(pen, head, hint, { color: "#15803d", board }));
}
