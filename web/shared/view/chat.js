import { make } from "./build.js";
import { find, setText, show, syncList } from "./dom.js";
import { paintEmblem } from "./skins.js";

/** @import { Chat, Entry } from "../model/chat.js" */

const log = find("#chat-log");

// The log follows new lines unless its reader has scrolled up.
let following = true;
log.addEventListener("scroll", () => {
  following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
});
new ResizeObserver(follow).observe(log);

function follow() {
  if (following) log.scrollTop = log.scrollHeight;
}

/**
 * @param {Chat} chat
 * @param {number} [you] given where there is no list of players, so that others' lines get a mute button
 */
export function renderChat(chat, you) {
  const newest = log.lastElementChild;
  syncList(
    log,
    chat.visible,
    (entry) => entry.key,
    (entry) => createLine(entry, you),
  );
  if (log.lastElementChild !== newest) follow();
  find("#mute-chat", HTMLInputElement).checked = chat.allMuted;
  const input = find("#chat-input", HTMLInputElement);
  input.disabled = !chat.on;
  input.placeholder = chat.on ? "Say something" : "The host has turned chat off";
  show(find("#chat-form button"), chat.on);
  show(find("#unread"), chat.unread);
  setText(find("#unread"), chat.unread);
}

export function chatIsOnScreen() {
  const { top, bottom } = log.getBoundingClientRect();
  return log.offsetParent !== null && top < innerHeight && bottom > 0;
}

/**
 * @param {Entry} entry
 * @param {number} [you]
 */
function createLine({ text, author }, you) {
  const line = document.createElement("p");
  const words = document.createElement("bdi");
  setText(words, text);
  if (author) {
    const emblem = document.createElement("span");
    paintEmblem(emblem, author.color);
    const name = document.createElement("b");
    name.dir = "auto";
    setText(name, author.name);
    if (you && author.player !== you) {
      const mute = { className: "quiet", value: String(author.player), ariaLabel: `Mute ${author.name}` };
      line.append(make("button", mute, "Mute"));
    }
    line.append(emblem, name, " ");
  } else {
    line.className = "hint";
  }
  line.append(words);
  return line;
}
