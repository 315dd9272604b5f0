// The tournament on a big screen.

import { nameOf } from "../../league/view/badge.js";
import { matchesOf, tableOf } from "../../league/view/bracket.js";
import { describeProgress, describeTieBreak, nameRound, scoreOf } from "../../league/view/words.js";
import { headingOf } from "../../shared/model/direction.js";
import { BoardView } from "../../shared/view/board.js";
import { make, refill } from "../../shared/view/build.js";
import { find, setText } from "../../shared/view/dom.js";
import { skinsOfBots } from "../../shared/view/skins.js";
import { reducedMotion } from "../../shared/view/theme.js";
import { countOf, describeCause, isolate, tame } from "../../shared/view/words.js";

/** @import { Meeting, TournamentState } from "../../league/model/league.js" */
/** @import { Show } from "../model/playlist.js" */

const MOST_ROUNDS = 4;

const canvas = find("#board", HTMLCanvasElement);
const boardView = new BoardView(canvas);
let scrolledTo = 0;

/** @param {Show} event */
function skinsIn({ sides }) {
  return skinsOfBots(sides.map(({ bot }) => bot));
}

/**
 * A label has room for few letters, so it drops the words that all names start with.
 * @param {string[]} names
 */
function tellApart(names) {
  const words = names.map((name) => name.split(" "));
  const differs = words[0].findIndex((word, i) => words.some((other) => other[i] !== word || i === other.length - 1));
  // One shared word is kept, so that "Group A" does not become "A".
  return words.map((all) => all.slice(Math.max(differs - 1, 0)).join(" "));
}

/**
 * @param {Show} event
 * @param {number} now
 */
export function drawShow(event, now) {
  const { replay, sides } = event;
  if (!replay) return;
  const skins = skinsIn(event);
  const labels = tellApart(sides.map(({ bot }) => bot.name));
  boardView.draw(
    replay.board,
    ({ player, body }) => ({
      skin: skins[event.sideOf(player)],
      gaze: headingOf(body),
      label: labels[event.sideOf(player)],
      lingers: true,
    }),
    now,
  );
}

/**
 * Brings the page up to date, apart from the canvas.
 * @param {Show} event
 */
export function renderShow(event) {
  const { state, phase, replay } = event;
  setText(find("#toggle"), event.playing ? "Pause" : "Play");
  canvas.classList.toggle("empty", !replay);
  // A verdict keeps clear of the crash.
  const crash = phase === "verdict" ? replay?.frame.snakes.find(({ out }) => out)?.body[0] : undefined;
  find("#banner").style.alignItems = crash ? (2 * crash[1] < (replay?.board.height ?? 0) ? "end" : "start") : "";
  const [title, ...lines] = bannerOf(event);
  refill(find("#banner"), title && make("div", phase, make("h2", "", title), ...lines.map((l) => make("p", "", l))));
  renderVersus(event);
  if (!state) return;

  document.title = `${tame(state.name)} · Coil`;
  setText(find("#name"), state.name);
  renderOverview(state, event.match);
}

/**
 * @param {TournamentState} state
 * @param {Meeting} [match] the one that is on
 */
function renderOverview(state, match) {
  const [overview, current] = [find("#overview"), match?.number ?? 0];
  const rounds = state.matches.at(-1)?.round ?? 0;
  // A large bracket shows only the rounds at hand, so that its names can be read.
  const kept = rounds > MOST_ROUNDS ? MOST_ROUNDS - 1 : rounds;
  const from = Math.min(match?.round ?? rounds, rounds - kept + 1);
  if (rounds === 0) return refill(overview, make("div", "field-list", ...state.entrants.map(({ bot }) => nameOf(bot))));
  const isBracket = state.format === "elimination";
  refill(overview, isBracket ? matchesOf(state, { current, from, to: from + kept - 1 }) : tableOf(state, { current }));
  const lines = isBracket ? 2.1 * (state.seats ?? 2) * 2 ** (rounds - from) + 2 : 2.3 * (state.entrants.length + 1);
  overview.style.setProperty("--lines", String(lines));
  overview.style.setProperty("--columns", String(isBracket ? kept : 2.5));
  if (scrolledTo !== current) scrollWithin(overview, overview.querySelector(".current"));
  scrolledTo = current;
}

/**
 * Unlike scrollIntoView, it leaves the page itself where it is.
 * @param {HTMLElement} box
 * @param {Element | null} element
 */
function scrollWithin(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element?.getBoundingClientRect()];
  if (!inner) return;
  box.scrollBy({
    left: inner.left - outer.left - (outer.width - inner.width) / 2,
    top: inner.top - outer.top - (outer.height - inner.height) / 2,
    behavior: reducedMotion() ? "instant" : "smooth",
  });
}

/** @param {Show} event */
export function renderVersus(event) {
  const { state, match, sides, replay, current } = event;
  if (!state || !match || sides.length < 2) return refill(find("#versus"));
  const skins = skinsIn(event);
  const isHeat = sides.length > 2;
  const contenders = sides.map(({ bot, seed }, side) => {
    const snake = replay?.frame.snakes[event.seats.indexOf(seed)];
    const state = snake && `Length ${snake.body.length} · ${snake.out ? "Out" : `Health ${snake.health}`}`;
    const facts = [isHeat && countOf(match.wins[side], "win"), event.seats.includes(seed) ? state : "Through"];
    return make("div", "contender", nameOf(bot, skins[side]), make("small", "", facts.filter(Boolean).join(" · ")));
  });
  if (!isHeat) contenders.splice(1, 0, make("div", "score", match.wins.join(" – ")));
  find("#versus").classList.toggle("heat", isHeat);
  const where = [nameRound(state, match.round), `game ${current.game + 1}`, replay && `turn ${replay.turn}`];
  refill(find("#versus"), make("p", "where", where.filter(Boolean).join(" · ")), ...contenders);
}

/**
 * @param {Show} event
 * @returns {string[]} a title and the lines below it
 */
function bannerOf(event) {
  const { state, match, phase, playing, trouble, sides, current } = event;
  if (trouble) return ["One moment", trouble];
  if (!state || phase === "game") return [];
  if (phase === "over") {
    return [isolate(state.entrants[0].bot.name), "is the champion", describeTieBreak(state) || state.name];
  }
  if (!match) return [state.name, `${describeProgress(state)}.`];
  if (phase === "verdict") return verdictOf(event);
  const names = sides
    .filter(({ seed }) => event.seats.includes(seed))
    .map(({ bot }) => isolate(bot.name))
    .join(event.seats.length > 2 ? ", " : " against ");
  const game = state.bestOf > 1 || current.game > 0 ? `, game ${current.game + 1}` : "";
  const hint = phase === "waiting" ? "Waiting for the game to begin…" : playing ? "" : "Press Play or Space.";
  return [nameRound(state, match.round) + game, names, hint].filter(Boolean);
}

/** @param {Show} event */
function verdictOf(event) {
  const { state, match, sides, current, replay } = event;
  if (!state || !match) return [];
  const name = (/** @type {number | undefined} */ seed) => isolate(sides.find((e) => e.seed === seed)?.bot.name ?? "");
  const { id, winner } = match.games[current.game];
  const deaths = (replay?.frame.snakes ?? []).flatMap(({ out }, seat) => {
    const [mine, theirs] = [seat, replay?.record.header.players.findIndex(({ id }) => id === out?.by) ?? -1].map(
      (which) => name(event.seats[which]),
    );
    const faulted = out && replay?.record.answerOn(out.turn - 1, seat)?.fault;
    const death = out ? describeCause(faulted ? "fault" : out.cause, theirs) : "";
    return death ? `${mine} ${death[0].toLowerCase()}${death.slice(1)}.` : [];
  });
  const how = replay ? deaths.slice(0, 1) : [id ? "Its replay is no longer stored." : "By a walkover."];

  let title = winner ? `${name(winner)} wins` : "A draw";
  let upshot = "";
  if (sides.length > 2) upshot = describeHeat(event, name);
  else if (match.bySeed) upshot = `The match is level, so ${name(match.winner)} wins it as the better seed.`;
  else if (match.over && !match.winner) upshot = "The match is drawn.";
  else if (match.over && winner === match.winner && match.games.length > 1) title += ` the match ${scoreOf(match)}`;
  else if (match.over && winner !== match.winner) upshot = `${name(match.winner)} wins the match ${scoreOf(match)}.`;
  else if (!winner && match.games.filter((game) => !game.winner).length <= state.replays)
    upshot = "It is played again.";
  return [title, ...how, upshot].filter(Boolean);
}

/**
 * @param {Show} event
 * @param {(seed: number) => string} name
 */
function describeHeat({ state, match, seats }, name) {
  const seed = match?.through?.find((through) => seats.includes(through));
  if (!seed) return "";
  const how = match?.games.at(-1)?.winner ? "" : ", by wins and then by seed";
  return `${name(seed)} ${match === state?.matches.at(-1) ? "wins the final" : "goes through"}${how}.`;
}
