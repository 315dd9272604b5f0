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

/** @param {Chat} chat */
export function renderChat(chat) {
  const newest = log.lastElementChild;
  syncList(log, chat.visible, (entry) => entry.key, createLine);
  if (log.lastElementChild !== newest) follow();
  find("#mute-chat", HTMLInputElement).checked = chat.allMuted;
  show(find("#unread"), chat.unread);
  setText(find("#unread"), chat.unread);
}

export function chatIsOnScreen() {
  return log.offsetParent !== null;
}

/** @param {Entry} entry */
function createLine({ text, author }) {
  const line = document.createElement("p");
  const words = document.createElement("bdi");
  setText(words, text);
  if (author) {
    const emblem = document.createElement("span");
    paintEmblem(emblem, author.color);
    const name = document.createElement("b");
    name.dir = "auto";
    setText(name, author.name);
    line.append(emblem, name, " ");
  } else {
    line.className = "hint";
  }
  line.append(words);
  return line;
}
