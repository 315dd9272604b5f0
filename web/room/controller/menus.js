import { explain } from "../../shared/controller/api.js";
import { copyText } from "../../shared/controller/clipboard.js";
import { preferences } from "../../shared/controller/page.js";
import { find } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderRoom } from "../view/room.js";
import { reopenRoom } from "./join.js";

/** @import { Send, Settings } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * @param {Room} room
 * @param {Send} send
 */
export function listenToMenus(room, send) {
  /** @type {Record<string, (button: Element) => unknown>} */
  const actions = {
    start: () => send({ type: "start" }),
    vote: () => send({ type: "rematch" }),
    stage: (button) => playStage(Number(button.getAttribute("value"))),
    next: () => room.phase.stars && playStage((room.board?.settings.stage ?? 0) + 1),
    preset: (button) => change(JSON.parse(button.getAttribute("data-settings") ?? "{}")),
    stop: () => send({ type: "stop" }),
    pause: () => send({ type: "pause" }),
    resume: () => send({ type: "resume" }),
    bot: (button) => send({ type: "bot", bot: button.getAttribute("data-bot") ?? "" }),
    remove: (button) => send({ type: "remove", player: playerAround(button) }),
    readmit: (button) => {
      const player = playerAround(button);
      if (!send({ type: "readmit", player })) return;
      room.removed = room.removed.filter(({ id }) => id !== player);
      toast("They can come back now, by the room’s link.");
      renderRoom(room);
    },
    copy: async () => toast((await copyText(room.link)) ? "Link copied" : room.link),
    rejoin: async () => {
      const gone = ["lost", "crashed"].includes(room.goodbye?.code ?? "");
      try {
        if (gone && room.settings) {
          await reopenRoom(room.code, room.mode, room.settings);
          // The new room knows nobody, and would make up other names.
          const { name, color } = room.player(room.you);
          preferences.set("name", name);
          preferences.set("color", color);
        }
        location.reload();
      } catch (error) {
        toast(explain(error));
      }
    },
    leave: () => {
      send({ type: "leave" });
      location.assign("/");
    },
    panel: () => {
      room.panelOpen = !room.panelOpen;
      room.chat.unread = 0;
      if (room.panelOpen && room.canPause && !room.waitsForKey) send({ type: "pause" });
      renderRoom(room);
      find(room.panelOpen ? "#close-panel" : "#open-panel").focus();
    },
  };
  document.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element ? target.closest("[data-action]") : null;
    if (button) actions[button.getAttribute("data-action") ?? ""]?.(button);
    // A control that was only clicked leaves Space to the game.
    if (detail > 0 && document.activeElement?.matches("button, summary, [type=checkbox]")) find("#board").focus();
  });
  find("#brand").addEventListener("click", ({ ctrlKey, metaKey, shiftKey }) => {
    if (!ctrlKey && !metaKey && !shiftKey) send({ type: "leave" });
  });

  let pointed = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
      pointed = type === "pointerdown";
    });
  }

  /** @param {number} stage */
  function playStage(stage) {
    send({ type: "settings", settings: { stage } });
    send({ type: "start" });
    find("#board").focus();
  }

  /** @param {Partial<Settings>} settings */
  function change(settings) {
    send({ type: "settings", settings: settings.teams ? { ...settings, points: true } : settings });
    if (!room.solo) return;
    // After a click, the arrow keys are meant for the snake and not for the next choice.
    if (pointed) find("#board").focus();
    // With no score to lose, show the new board at once.
    const afresh = room.phase.name === "over" || room.board?.snakes[0].score === 0;
    if (afresh) send({ type: "start" });
    if (!afresh || !pointed || !room.settings?.waitForKey) send({ type: "pause" });
  }

  onChange("#settings", ({ name, value }) => {
    const ticked = () =>
      [...document.querySelectorAll("[name=twists]:checked")].map((box) => box.getAttribute("value") ?? "");
    if (name === "twists") change({ twists: ticked() });
    else change({ [name]: name === "map" || name === "ruleset" ? value : JSON.parse(value) });
  });
  // While a name is being edited, the view leaves it alone.
  find("#editors").addEventListener("input", ({ target }) => {
    if (target instanceof HTMLElement) target.dataset.edited = "true";
  });
  onChange("#editors", (input) => {
    delete input.dataset.edited;
    const player = playerAround(input);
    const isName = input.name === "name";
    send({ type: "profile", player, ...(isName ? { name: input.value } : { color: Number(input.value) }) });
    if (player === room.you && !isName) preferences.set("color", Number(input.value));
  });
  onChange("#share", () => send(room.partner ? { type: "remove", player: room.partner.id } : { type: "share" }));
  onChange("#watch", (box) => send({ type: box.matches(":checked") ? "watch" : "play" }));
}

/**
 * @param {string} selector
 * @param {(input: HTMLInputElement | HTMLSelectElement) => unknown} listener
 */
function onChange(selector, listener) {
  find(selector).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) listener(target);
  });
}

/**
 * The player whose row or form an element is in.
 * @param {Element} element
 */
export function playerAround(element) {
  return Number(element.closest("[data-key]")?.getAttribute("data-key"));
}
