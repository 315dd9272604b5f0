import { make, refill } from "../../shared/view/build.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { NO_SEAT } from "./words.js";

/** @import { Room } from "../model/room.js" */

/** @param {Room} room */
export function renderLobby(room) {
  // In two groups it is easier to read out. They are copied as one.
  refill(find("#invite-code"), make("span", "", room.code.slice(0, 5)), make("span", "", room.code.slice(5)));
  const link = find("#invite-link", HTMLInputElement);
  if (link.value !== room.link) link.value = room.link;
  show(find("#invite-local"), isLocal(room));
  setText(find("#invite-local code"), `--addr :${location.port || 80}`);
  showQR(find("#invite-qr", HTMLImageElement), room);

  const ready = room.canStart;
  const start = find("#start", HTMLButtonElement);
  show(start, room.mayStart);
  start.disabled = !ready;
  setText(start, room.phase.reason === "shutdown" ? "Go on with the match" : "Start the match");
  setText(find("#launch-hint"), launchHint(room, ready));
}

/**
 * @param {Room} room
 * @param {boolean} ready
 */
function launchHint(room, ready) {
  if (room.player(room.you).queued) return NO_SEAT;
  if (room.phase.reason === "shutdown")
    return "The server was restarted. Your match goes on as soon as everyone is back.";
  if (!room.mayStart) return `Waiting for ${room.player(room.owner).name} to start the match.`;
  if (ready && room.seated.length === 1) return "Last as long as you can.";
  if (ready && room.settings?.points)
    return "An apple is 1 point, a kill 5 and the leader 10. After a crash you come back.";
  if (ready) return "The last snake alive wins a round. Head-on, the longer one survives.";
  return `${room.phase.reason === "tooFew" ? "The others have left. " : ""}Invite a friend or add a bot to start.`;
}

/** @param {Room} room */
function isLocal({ link }) {
  return /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(link);
}

/**
 * @param {HTMLImageElement} image
 * @param {Room} room
 */
export function showQR(image, room) {
  show(image, !isLocal(room));
  if (!isLocal(room) && !image.src) image.src = `/r/${room.code}/qr.png`;
}
