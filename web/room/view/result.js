import { variant } from "../../shared/model/preferences.js";
import { make, refill } from "../../shared/view/build.js";
import { find, isTextField, setText, show } from "../../shared/view/dom.js";
import { MEDALS } from "../../shared/view/scores.js";
import { paintEmblem } from "../../shared/view/skins.js";
import { countOf, describeShortfall, formatSplit } from "../../shared/view/words.js";
import { describeTeams, makeAwards, makePodium } from "./party.js";
import { describeRace, describeSplit, describeTry, explainTwists } from "./run.js";
import { makeStar, STAGES } from "./stages.js";
import { describeEnding, describeMyDeaths, describeWinner } from "./words.js";

/** @import { Room } from "../model/room.js" */

/**
 * @typedef {object} Verdict
 * @property {string} title
 * @property {string[]} sentences
 * @property {string | false} [again] the label of the button that starts afresh
 * @property {string | false} [vote] the label of the button that votes for a rematch
 * @property {boolean} [next] whether it leads to another stage
 * @property {HTMLElement[]} [podium]
 * @property {HTMLElement[]} [feats]
 */

const UNRANKED = { paused: "Not ranked, as it was paused.", turnBased: "Not ranked, as it was turn-based." };

const AFTER_A_PAUSE = ["A run that goes on after a pause is not ranked.", "This try counts up to here."];

const card = find("#verdict");
const badge = find("#verdict-badge");
const resume = find("#resume");
const next = find("#next-stage");
const again = find("#again");

/**
 * Shows the card over a stopped game.
 * @param {Room} room
 * @returns {string} what it says
 */
export function renderVerdict(room) {
  const verdict = room.solo ? soloVerdict(room) : (stageVerdict(room) ?? partyVerdict(room) ?? roomVerdict(room));
  const appears = verdict && card.hidden;
  show(card, verdict);
  if (!verdict) return "";

  const paused = room.phase.name === "paused";
  const text = verdict.sentences.filter(Boolean).join(" ");
  card.dataset.phase = room.phase.name;
  card.classList.toggle("low", isInTopHalf(room));
  setText(find("#verdict-title"), verdict.title);
  setText(find("#verdict-text"), text);
  for (const [list, items] of /** @type {const} */ ([
    ["#podium", verdict.podium],
    ["#feats", verdict.feats],
  ])) {
    show(find(list), items?.length);
    refill(find(list), ...(items ?? []));
  }
  const splits = paused ? [] : room.run.splits;
  refill(
    find("#splits"),
    ...splits.map((split) => make("li", (split.gainMs ?? 0) > 0 ? "faster" : "", describeSplit(split))),
  );
  show(next, verdict.next);
  show(find("#vote"), verdict.vote);
  setText(find("#vote"), verdict.vote || "");
  show(badge, room.phase.winner && !verdict.feats);
  paintEmblem(badge, room.player(room.phase.winner).color);
  show(resume, paused);
  setText(resume, room.board?.turn ? "Resume" : "Start");
  show(again, verdict.again);
  setText(again, verdict.again || "");
  show(find("#to-lobby"), !room.solo && room.mode !== "stage" && room.isOwner);
  renderSaved(room, paused);
  resume.classList.toggle("primary", paused);
  again.classList.toggle("primary", !paused && !verdict.next);

  const busyElsewhere = isTextField(document.activeElement) || document.activeElement?.closest("#panel");
  // After a match Enter opens the chat: on Rematch, it would wipe the result for everyone.
  if (appears && !busyElsewhere && (paused || room.alone))
    [resume, next, again].find((button) => !button.hidden)?.focus();
  return `${verdict.title.replace(/\w$/, "$&.")} ${text}`;
}

/**
 * @param {Room} room
 * @param {boolean} paused
 */
function renderSaved({ saved, run }, paused) {
  const standing = run.standingOf(saved.game);
  const [replay, scores] = [find("#replay-link", HTMLAnchorElement), find("#scores-link", HTMLAnchorElement)];
  show(find("#kept"), !paused);
  show(replay, saved.game);
  replay.href = `/watch/${saved.game}`;
  show(scores, saved.scores);
  scores.href = `/games?${new URLSearchParams({ list: "mine", scores: saved.scores ?? "" })}#scores`;
  setText(scores, standing ? `No. ${standing.place} ${standing.allTime ? "of all time" : "today"}` : "High scores");
  setText(find("#daily-place"), run.challenge && standing ? `No. ${standing.place} today` : "");
  setText(find("#not-kept"), saved.error ? `Not saved: ${saved.error}.` : "");
}

/**
 * The card keeps out of the way of what it is about.
 * @param {Room} room
 */
export function isInTopHalf({ board, mySnakes }) {
  const snake = mySnakes[0];
  return Boolean(board && snake && snake.body[0][1] < board.height / 2);
}

/**
 * @param {Room} room
 * @returns {Verdict | undefined}
 */
function soloVerdict(room) {
  const { board, settings, phase } = room;
  if (!board || !settings || room.running) return undefined;
  const changed = variant(settings) === variant(board.settings) ? "" : "Your new settings apply from the next game.";
  if (phase.name === "paused" && board.turn === 0 && !changed)
    return {
      title: room.mode === "daily" ? describeTry(room.run) : "Ready",
      sentences: [explainTwists(settings.twists)],
    };
  if (phase.name === "paused")
    return {
      title: "Paused",
      sentences: [board.turn > 0 ? AFTER_A_PAUSE[room.mode === "daily" ? 1 : 0] : "", changed],
      again: changed ? "New game" : "Restart",
    };

  const [{ score }] = board.snakes;
  const unranked = room.saved.unranked ? UNRANKED[room.saved.unranked] : "";
  if (room.mode === "daily") return dailyVerdict(room, score, unranked);
  const result = `Score ${score} in ${formatSplit(board.elapsedMs)}${board.elapsedMs < 60_000 ? "\u00a0s" : ""}.`;
  const title = room.beatBest ? "New best score!" : "Game over";
  return {
    title: phase.reason === "full" ? "You filled the board!" : title,
    sentences: [
      describeMyDeaths(room),
      result,
      describeRace(room.run.ghost, score) || (room.beatBest ? "" : describeShortfall(score, room.best)),
      unranked,
      changed,
    ],
    again: "Play again",
  };
}

/**
 * @param {Room} room
 * @param {number} score
 * @param {string} unranked
 * @returns {Verdict}
 */
function dailyVerdict(room, score, unranked) {
  const { run } = room;
  const medal = run.medalFor(score);
  const [won, next, needed] = [MEDALS[medal - 1], MEDALS[medal], run.challenge?.medals[medal]];
  const ending = room.mySnakes[0]?.out ? "Game over" : "Time is up";
  return {
    title: won ? `${won.sign} ${won.name}!` : ending,
    sentences: [
      describeMyDeaths(room),
      `${countOf(score, "apple")}.`,
      describeRace(run.ghost, score),
      needed ? `${needed - score} more for ${next.name.toLowerCase()}.` : "",
      run.practice ? "That was practice." : unranked,
    ],
    again: describeTry(run),
  };
}

/**
 * @param {Room} room
 * @returns {Verdict | undefined}
 */
function roomVerdict(room) {
  const story = [describeMyDeaths(room), describeEnding(room)];
  switch (room.phase.name) {
    case "paused":
      if (room.board?.turn === 0) return { title: "Ready", sentences: [] };
      return { title: "Paused", sentences: [], again: room.isOwner && "Restart" };
    case "roundOver":
      return { title: describeWinner(room, "round"), sentences: story };
    case "over":
      if (!room.isOwner) story.push(`${room.player(room.owner).name} can start a rematch.`);
      return { title: describeWinner(room, "match"), sentences: story, again: room.isOwner && "Rematch" };
    default:
      return undefined;
  }
}

/**
 * @param {Room} room
 * @returns {Verdict | undefined}
 */
function stageVerdict(room) {
  const [{ stars }, stage] = [room.phase, room.board?.settings.stage];
  if (!stars || !stage) return undefined;
  const [won] = stars;
  const goals = ["Win", `Win with ${STAGES[stage - 1].apples} apples`, "Win, and make a rival run into you"];
  const last = stage === STAGES.length;
  return {
    title: won ? (last ? "You beat the master!" : `Stage ${stage} won!`) : "Not this time",
    sentences: [describeMyDeaths(room), room.phase.reason === "time" ? describeEnding(room) : ""],
    feats: goals.map((goal, star) => {
      const earned = room.stars[stage]?.[star];
      return make("li", "", goal, make("span", "unseen", earned ? "Earned" : "Not yet"), makeStar(earned));
    }),
    again: room.isOwner && (won ? "Play again" : "Try again"),
    next: room.isOwner && won && !last,
  };
}

/**
 * @param {Room} room
 * @returns {Verdict | undefined}
 */
function partyVerdict(room) {
  if (room.mode !== "party" || room.phase.name !== "over") return undefined;
  const voters = room.seated.filter(({ bot, away, keyboardOf }) => !bot && !away && !keyboardOf);
  const [votes, needed] = [voters.filter(({ voted }) => voted).length, Math.floor(voters.length / 2) + 1];
  const [tally, me] = [`${votes} of ${countOf(needed, "vote")}`, room.player(room.you)];
  const teams = describeTeams(room);
  const label = me.voted ? "Waiting" : "Rematch";
  return {
    title: describeWinner(room, room.board?.settings.points ? "party" : "match"),
    sentences: [
      describeEnding(room),
      teams,
      me.watching && voters.length > 0 ? `${teams && "· "}Rematch: ${tally}` : "",
    ],
    podium: makePodium(room),
    feats: makeAwards(room),
    vote: !me.watching && (needed > 1 ? `${label} · ${tally}` : label),
    again: room.isOwner && me.watching && "Rematch now",
  };
}
