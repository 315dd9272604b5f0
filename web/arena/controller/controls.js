import { listenToGamepads } from "../../shared/controller/gamepad.js";
import { LEFT_HAND, RIGHT_HAND } from "../../shared/controller/keys.js";
import { listenToTouch } from "../../shared/controller/touch.js";
import { find, isTextField } from "../../shared/view/dom.js";
import { makeSwatches } from "../../shared/view/swatches.js";

/** @import { Arena } from "../model/arena.js" */
/** @import { ArenaCommand, ArenaMessage } from "../model/protocol.js" */
/** @import { Move } from "../../shared/model/protocol.js" */

/**
 * Listens to the keys, swipes and buttons that steer, boost, start again and leave.
 * @param {Arena} arena
 * @param {(command: ArenaCommand) => boolean} send
 * @param {() => void} render
 * @returns {{tellControls: (message: ArenaMessage) => void, pollGamepads: () => void}} to be called for each message, and each frame
 */
export function listenToArenaControls(arena, send, render) {
  const [board, name] = [find("#board"), find("#name", HTMLInputElement)];
  // A name that is refused must not start a life under the old one.
  let [naming, startsOnceNamed] = [false, false];

  function start() {
    board.focus(); // which sends a name that was being typed
    startsOnceNamed = naming;
    if (naming || arena.playing || !send({ type: "play" })) return;
    arena.playing = true;
    boosting = false;
    render();
  }

  /** @param {Move} move */
  function steer(move) {
    if (arena.connection !== "connected") return;
    const now = performance.now();
    const command = arena.steer(move, now);
    if (command) send(command);
    else if (arena.mayStart(now)) start();
  }

  let boosting = false;
  /** @param {boolean} on */
  function boost(on) {
    if (on !== boosting && (!on || arena.mine)) boosting = send({ type: "boost", on }) && on;
  }

  find("#boost").addEventListener("pointerdown", () => boost(true));
  for (const type of ["pointerup", "pointercancel", "pointerleave"])
    find("#boost").addEventListener(type, () => boost(false));
  find("#boost").addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keyup", ({ key }) => (key === " " || key === "Shift") && boost(false));
  addEventListener("blur", () => boost(false));
  const pollGamepads = listenToGamepads(steer, (pressed) => (pressed && !arena.playing ? start() : boost(pressed)));

  listenToTouch(steer);
  addEventListener("keydown", (event) => {
    const { target, key, code, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || arena.goodbye || !(target instanceof Element)) return;
    if (isTextField(target)) {
      if (key === "Escape") board.focus();
      return;
    }
    // Arrow keys also choose a colour, and Space and Enter belong to the focused control.
    const move =
      target.matches("[type=radio]") && key.startsWith("Arrow") ? undefined : (RIGHT_HAND[code] ?? LEFT_HAND[code]);
    const free = target.matches("body, #board, [type=radio]");
    if (key === "Shift" && free) boost(true);
    if (!move && !(free && (key === " " || key === "Enter"))) return;
    event.preventDefault();
    if (repeat) return;
    if (move) {
      board.focus();
      steer(move);
    } else if (key === " " && arena.mine) {
      boost(true);
    } else if (key === " " || target.matches("[type=radio]")) {
      start();
    } else {
      document.body.classList.add("chat-open");
      find("#chat-input").focus();
    }
  });

  find("#colors").append(...makeSwatches("color"));
  find("#colors").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) send({ type: "profile", color: Number(target.value) });
  });
  name.addEventListener("change", () => {
    naming = send({ type: "profile", name: name.value });
  });
  // A control that was only clicked leaves Space to the game.
  addEventListener("click", ({ detail }) => {
    if (detail > 0) setTimeout(() => isTextField(document.activeElement) || board.focus());
  });
  find("#ending").addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  find("#rejoin").addEventListener("click", () => location.reload());
  for (const exit of [find("#leave"), find("#brand")]) {
    exit.addEventListener("click", ({ ctrlKey, metaKey, shiftKey }) => {
      if (!ctrlKey && !metaKey && !shiftKey) send({ type: "leave" });
    });
  }

  /** @param {ArenaMessage} message */
  function tellControls(message) {
    const refused = message.type === "error" && message.command === "profile";
    if (!refused && message.type !== "profile" && message.type !== "snapshot") return;
    naming = false;
    if (startsOnceNamed && !refused) start();
    startsOnceNamed = false;
  }
  return { tellControls, pollGamepads };
}
