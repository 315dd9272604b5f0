import { listenToChat } from "../../shared/controller/chat.js";
import { preferences } from "../../shared/controller/page.js";
import { find } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderRoom } from "../view/room.js";
import { playerAround } from "./menus.js";

/** @import { Send, ServerMessage } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/**
 * @param {Room} room
 * @param {Send} send
 * @returns {(message: ServerMessage) => void} to be told of each message
 */
export function listenToRoomChat(room, send) {
  const { chat } = room;
  const hasSnakeToSteer = () => room.inPlay && !room.panelOpen;

  function changed() {
    preferences.set("muted", { room: room.code, players: [...chat.muted], all: chat.allMuted });
    renderRoom(room);
  }

  const tell = listenToChat(chat, {
    send,
    changed,
    you: () => room.you,
    submitted(empty) {
      // A snake that moves by the clock cannot wait for a second message.
      if (empty || (hasSnakeToSteer() && !room.board?.settings.turnSeconds)) find("#board").focus();
    },
    missed({ name, text }) {
      if (!hasSnakeToSteer()) toast(`${name}: ${text}`);
    },
  });
  find("#players").addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-action=mute]"))) return;
    chat.toggleMute(playerAround(target));
    changed();
  });

  return (message) => {
    tell(message);
    if (message.type === "board" && !message.board) chat.unread = 0;
    const muted = message.type === "snapshot" && preferences.get("muted");
    if (muted && muted.room === room.code) Object.assign(chat, { muted: new Set(muted.players), allMuted: muted.all });
  };
}
