import { make } from "../../shared/view/build.js";
import { find, instantiate, setText, show } from "../../shared/view/dom.js";
import { ARENA, describeTable, makeScoreRow, timeIn } from "../../shared/view/scores.js";
import { paintEmblem, skinsOf } from "../../shared/view/skins.js";
import { describeSetup, isolate } from "../../shared/view/words.js";

/** @import { Scores } from "../../shared/model/player.js" */
/** @import { GameList, Summary } from "../model/archive.js" */

const EMBLEMS = 4;

/**
 * @param {GameList} list
 * @param {boolean} mine
 */
export function renderGames({ games, next, trouble }, mine) {
  const none = mine
    ? "Games that you play or open in this browser appear here."
    : "Rounds that people play appear here.";
  find("#games").replaceChildren(...games.map(gameRow));
  setText(find("#games-status"), games.length > 0 ? "" : none);
  show(find("#more"), next);
  show(find("#trouble"), trouble);
  setText(find("#trouble"), `New games are not being saved: ${trouble}.`);
}

/** @param {Summary} game */
function gameRow(game) {
  const row = instantiate("#game-row");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, row);
  find("a", HTMLAnchorElement, row).href = `/watch/${encodeURIComponent(game.id)}`;
  const skins = skinsOf(game.players);
  const ahead = (/** @type {number} */ seat) => Number(game.players[seat].won ?? game.players[seat].drew ?? 0);
  const seats = [...game.players.keys()].sort((a, b) => ahead(b) - ahead(a));
  for (const seat of seats.slice(0, EMBLEMS)) {
    paintEmblem(part(".emblems").appendChild(document.createElement("span")), seat, skins[seat]);
  }
  const [first = "", ...others] = seats.map((seat) => isolate(game.players[seat].name));
  setText(part(".story"), storyOf(game, first, others));
  const facts = [...describeLength(game), describeSetup(game), ...(game.kind === "import" ? ["from a file"] : [])];
  setText(part(".setup"), facts.join(" · "));
  setTime(find("time", HTMLTimeElement, row), game.endedAt);
  return row;
}

/** @param {Summary} game */
function describeLength({ firstTurn = 0, turns, stopped }) {
  if (firstTurn === turns) return ["one position"];
  const length = firstTurn ? `turns ${firstTurn} to ${turns}` : `${turns} ${turns === 1 ? "turn" : "turns"}`;
  return stopped ? [length, "unfinished"] : [length];
}

/**
 * @param {Summary} game
 * @param {string} first the winner, if there is one
 * @param {string[]} others
 */
function storyOf({ kind, players, points = 0, draw }, first, others) {
  if (players.length === 0) return "An empty board";
  if (kind === "solo") return `${first} alone, score ${points}`;
  if (players.length === 1) return `${first} alone, length ${players[0].length}`;
  const list = (/** @type {string[]} */ names) => (names.length > 2 ? `${names.length} others` : names.join(" and "));
  const winners = players.filter((player) => player.won).length;
  if (winners > 1) return `${first} and ${list(others.slice(0, winners - 1))} beat ${list(others.slice(winners - 1))}`;
  if (winners > 0) return `${first} beat ${list(others)}`;
  // An earlier release did not store who drew, which only a duel makes plain.
  const drew = draw && players.length === 2 ? 2 : players.filter((player) => player.drew).length;
  if (drew < 2) return `${first} against ${list(others)}${draw ? ", with no winner" : ""}`;
  const behind = others.slice(drew - 1);
  return `${first} drew with ${list(others.slice(0, drew - 1))}${behind.length > 0 ? `, ahead of ${list(behind)}` : ""}`;
}

/**
 * @param {HTMLTimeElement} element
 * @param {string} time
 */
function setTime(element, time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  element.dateTime = time;
  element.title = date.toLocaleString();
  setText(element, date.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" }));
}

/** @param {Scores} scores */
export function renderScores({ settings, today, allTime, times, tables }) {
  const select = find("#tables", HTMLSelectElement);
  const offered = [...new Set([...tables, settings])].filter(Boolean);
  select.replaceChildren(...offered.map((table) => new Option(describeTable(table), table, false, table === settings)));
  show(find("#score-tables"), settings);
  setText(find("#scores-status"), allTime.length > 0 ? "" : "Nobody has scored yet.");
  const [href, textContent] = settings === ARENA ? ["/arena", "Enter the arena"] : ["/play/solo", "Play solo"];
  Object.assign(find("#beat-them"), { href, textContent });
  find("#today").replaceChildren(...today.map((score) => makeScoreRow(score, score.points)));
  find("#all-time").replaceChildren(...allTime.map((score) => makeScoreRow(score, score.points)));
  const timed = Object.entries(times).filter(([, fastest]) => fastest.length > 0);
  find("#times").replaceChildren(
    ...timed.flatMap(([goal, fastest]) => [
      make("h3", "", `Fastest to ${goal === "full" ? "a full board" : goal}`),
      make("ol", "scores", ...fastest.map((run) => makeScoreRow(run, timeIn(run.ticks ?? 0, settings)))),
    ]),
  );
}
