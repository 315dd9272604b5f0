// Run, a series of games, a lesson's check, and a room.

import { explain, post, Refusal } from "../../shared/controller/api.js";
import { make } from "../../shared/view/build.js";
import { find, setText } from "../../shared/view/dom.js";
import { sendable } from "../model/size.js";
import { describeDeath, describeRun } from "../view/game.js";
import { renderLesson } from "../view/lesson.js";
import { openApart, openReview, recordOf, showRun } from "./game.js";

/** @import { Check, Lesson, Run } from "../model/workshop.js" */
/** @import { Editor } from "./editor.js" */

const SERIES_GAMES = 20;
const [outcome, losses, rival] = [find("#outcome"), find("#losses"), find("#rival", HTMLSelectElement)];

/**
 * @param {Editor} editor
 * @param {Lesson[]} lessons
 * @param {string[]} passed
 * @param {{save: () => Promise<void>, reload: () => Promise<void>}} page
 */
export function listenToRuns(editor, lessons, passed, page) {
  const current = lessons.findIndex(({ id }) => !passed.includes(id));
  /** @type {Parameters<typeof renderLesson>[0]} */
  const progress = { lessons, passed, tried: new Set(), current: current < 0 ? lessons.length - 1 : current };
  const render = () => renderLesson(progress, editor.program.language);
  let busy = false;

  /**
   * Does one thing at a time. The buttons keep their focus meanwhile.
   * @param {() => Promise<void>} work
   */
  const alone = (work) => async () => {
    if (busy) return;
    setBusy(true);
    editor.point(undefined);
    losses.replaceChildren();
    if (!progress.check?.passed) progress.check = undefined;
    render();
    setText(outcome, "Running…");
    try {
      sendable(editor.program);
      await page.save(); // so the host sees an error beside the code that made it
      await work();
    } catch (error) {
      setText(outcome, explain(error));
      // The host may have set an invite code since, which the page then asks for.
      if (error instanceof Refusal && error.status === 403) page.reload();
    }
    setBusy(false);
  };

  /** @param {boolean} now */
  function setBusy(now) {
    busy = now;
    for (const button of document.querySelectorAll("[data-runs]")) button.ariaDisabled = String(now);
  }

  /** @param {Run} run */
  function present(run) {
    setText(outcome, describeRun(run, recordOf(run)));
    editor.point(run.problem);
    showRun(run);
    outcome.scrollIntoView({ block: "nearest" });
  }

  function newRun() {
    const { value } = rival;
    const against = Number(value) ? { version: Number(value) } : value !== "alone" && { rival: value };
    return { ...editor.program, ...against };
  }

  const run = alone(async () => present(await post("/workshop/runs", newRun())));

  const series = alone(async () => {
    const [request, against] = [newRun(), rival.selectedOptions[0].text];
    const tally = { won: 0, lost: 0, draw: 0, stopped: 0, failed: 0 };
    for (let game = 1; game <= SERIES_GAMES; game++) {
      /** @type {Run} */
      const played = await post("/workshop/runs", { ...request, brief: game < SERIES_GAMES });
      const record = recordOf(played);
      if (played.problem || !record) return present(played);
      tally[played.outcome]++;
      const [draws, stops] = [
        tally.draw && `, drew ${tally.draw}`,
        tally.stopped && `, ran out of time in ${tally.stopped}`,
      ];
      const score = `Won ${tally.won} of ${game} ${against}${draws || ""}${stops || ""}`;
      setText(
        outcome,
        game < SERIES_GAMES
          ? `${score}…`
          : `${score}.${tally.lost ? ` Review ${tally.lost > 1 ? `one of the ${tally.lost} losses` : "the loss"}:` : ""}`,
      );
      if (game === SERIES_GAMES) showRun(played);
      if (played.outcome !== "lost") continue;
      const label = `${describeDeath(record)}, turn ${played.turns}`;
      losses.append(make("button", { type: "button", onclick: () => openReview(played) }, label));
    }
  });

  const check = alone(async () => {
    const { id } = lessons[progress.current];
    /** @type {Check} */
    const checked = await post(`/workshop/lessons/${id}/check`, editor.program);
    progress.tried.add(id);
    if (checked.passed) passed.push(id);
    if (id === lessons[progress.current].id) progress.check = checked;
    render();
    if (checked.passed) find("#next-lesson").focus();
    if (checked.run && !checked.move) return present(checked.run);
    setText(outcome, checked.run ? "The board that it failed." : "Press Run to see it play.");
    if (checked.run) showRun(checked.run, checked.move);
  });

  /** @param {number} lesson */
  function turnTo(lesson) {
    [progress.current, progress.check] = [lesson, undefined];
    for (const part of document.querySelectorAll(".lesson details")) part.removeAttribute("open");
    render();
  }

  find("#run").addEventListener("click", run);
  find("#series").addEventListener("click", series);
  find("#check").addEventListener("click", check);
  find("#play-it").addEventListener("click", () =>
    openApart(async () => `${location.origin}/r/${(await post("/workshop/rooms", editor.program)).code}`),
  );
  find("#next-lesson").addEventListener("click", () => {
    turnTo(progress.current + 1);
    find("#check").focus();
  });
  find("#steps").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) turnTo(Number(target.value));
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  render();
  return { render, run, series };
}
