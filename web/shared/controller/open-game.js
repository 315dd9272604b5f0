// Opens a game or position from a file that is dropped or chosen, or from pasted text.

import { find, setText, show } from "../view/dom.js";
import { Refusal, request } from "./api.js";

const MAX_BYTES = 32 << 20;

const dialog = find("#opener", HTMLDialogElement);
const text = find("#opener-text", HTMLTextAreaElement);
const chooser = find("#opener-file", HTMLInputElement);
const size = find("#opener-size", HTMLInputElement);
const game = find("#opener-game", HTMLInputElement);
const status = find("#opener-status");

/** @type {File | undefined} the last that was tried, until there is text in its place */
let file;

/** @param {string} [board] text to start from */
export function showOpener(board) {
  if (board !== undefined) text.value = board;
  file = undefined;
  game.value = "";
  report("");
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {string} message
 * @param {boolean} [failed]
 */
function report(message, failed = false) {
  setText(status, message);
  status.classList.toggle("failed", failed);
}

async function open() {
  const [name, body] = file ? [file.name, file] : ["The text", new Blob([text.value])];
  if (body.size === 0) return report(file ? `${name} is empty.` : "Paste a game or a board, or choose a file.", true);
  if (body.size > MAX_BYTES) return report(`${name} is over 32 MB. “coil view” opens larger files.`, true);
  report("Opening…");
  const [width = "0", height = width] = size.value.match(/\d+/g) ?? [];
  try {
    const response = await request(
      `/imports?${new URLSearchParams({ name, width, height, game: game.value.trim() })}`,
      {
        method: "POST",
        body,
      },
    );
    location.assign(`/watch/${(await response.json()).id}`);
    dialog.close();
  } catch (error) {
    const { location: wanted, value: choices } = error instanceof Refusal ? error.about : {};
    show(find("#opener-size-row"), wanted === "query.width" || size.value);
    show(find("#opener-game-row"), wanted === "query.game" || game.value);
    if (Array.isArray(choices)) find("#opener-games").replaceChildren(...choices.map((id) => new Option(id)));
    if (wanted === "query.game" && Array.isArray(choices)) game.value = choices[0];
    report(error instanceof Error ? error.message : "", true);
  }
}

/** @param {File | undefined} chosen */
function openFile(chosen) {
  if (!chosen) return;
  showOpener();
  file = chosen;
  open();
}

find("#opener-form").addEventListener("submit", (event) => {
  event.preventDefault();
  open();
});
text.addEventListener("input", () => {
  file = undefined;
});
chooser.addEventListener("change", () => {
  openFile(chooser.files?.[0]);
  chooser.value = "";
});
find("#opener-choose").addEventListener("click", () => chooser.click());
find("#opener-close").addEventListener("click", () => dialog.close());
for (const button of document.querySelectorAll("[data-opener]")) button.addEventListener("click", () => showOpener());

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}
addEventListener("paste", ({ target, clipboardData }) => {
  if (dialog.open || !clipboardData || (target instanceof Element && target.matches("input, textarea"))) return;
  const pasted = clipboardData.getData("text");
  if (clipboardData.files.length > 0) openFile(clipboardData.files[0]);
  // Later, or the browser would paste it into the dialog's field a second time.
  else if (/[\n{]/.test(pasted.trim())) setTimeout(() => showOpener(pasted));
});
