// The switches of a party's screens, and gamepads.

import { listenToGamepads } from "../../shared/controller/gamepad.js";
import { find } from "../../shared/view/dom.js";
import { renderRoom } from "../view/room.js";

/** @import { Move, Send, ServerMessage } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * The address says which screen this is, so that a reload or a link gets the same.
 * @param {Room} room
 * @param {Send} send
 * @returns {(message: ServerMessage) => void} to be told of each message
 */
export function listenToScreens(room, send) {
  /** @param {string} screen */
  function become(screen) {
    const wasTV = room.tv;
    [room.tv, room.controller] = [screen === "tv", screen === "controller"];
    history.replaceState(history.state, "", `${location.pathname}${screen && `?${screen}`}`);
    if (room.tv !== wasTV) send({ type: room.tv ? "watch" : "play" });
    renderRoom(room);
  }

  find("#tv-switch").addEventListener("click", () => become(room.tv ? "" : "tv"));
  find("#controller").addEventListener("change", () => become(room.controller ? "" : "controller"));
  return (message) => {
    const screen = ["tv", "controller"].find((name) => new URLSearchParams(location.search).has(name));
    if (message.type === "snapshot" && room.mode === "party" && screen) become(screen);
  };
}

/**
 * The first gamepad steers this page's player, and the second another on the same screen. The main
 * button takes a seat, or presses the main button of the page.
 * @param {Room} room
 * @param {Send} send
 * @param {(move: Move, player: number) => void} steer
 * @returns {() => void} to be called on every frame
 */
export function listenToRoomGamepads(room, send, steer) {
  return listenToGamepads(
    (way, pad) => steer(way, [room.you, room.partner?.id][pad] ?? 0),
    (pressed, pad) => {
      if (!pressed || pad > 1) return;
      if (room.player(room.you).watching) send({ type: "play" });
      else if (pad === 1 && !room.partner && !room.alone) send({ type: "share" });
      else {
        const buttons = [...document.querySelectorAll("#play button.primary")];
        /** @type {HTMLElement | undefined} */ (buttons.find((button) => button.checkVisibility()))?.click();
      }
    },
  );
}
