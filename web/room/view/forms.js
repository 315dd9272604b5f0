import { hasHazards } from "../../shared/model/preferences.js";
import { find, instantiate, place, setText, show, syncList } from "../../shared/view/dom.js";
import { paintEmblem } from "../../shared/view/skins.js";
import { makeSwatches } from "../../shared/view/swatches.js";
import { explainTwists } from "./run.js";

/** @import { Player, Settings } from "../../shared/model/protocol.js" */
/** @import { Room } from "../model/room.js" */

/** @type {Record<string, string>} */
const RULES = {
  classic: "",
  standard: "Eat before your health runs out. Battlesnake calls this standard.",
  solo: "Eat before your health runs out, until no snake is left.",
  royale: "Eat before your health runs out, while hazards close in.",
  wrapped: "Eat before your health runs out. The edges wrap around.",
  constrictor: "No food: every snake grows on every step.",
  wrapped_constrictor: "Every snake grows on every step, and the edges wrap around.",
};

/**
 * Shows the settings and this keyboard's names and colours: in the lobby, or beside the board.
 * @param {Room} room
 * @param {Settings} settings
 */
export function renderForms(room, settings) {
  const form = find("#settings", HTMLFieldSetElement);
  const beside = find("#settings-in-panel", HTMLDetailsElement);
  if (room.solo && form.parentNode !== beside) beside.open = true;
  place(form, room.board ? beside : find("#settings-in-lobby"));
  show(beside, room.board && room.mode !== "daily");
  const settingOf = (/** @type {string} */ name) => settings[/** @type {keyof Settings} */ (name)] ?? false;
  for (const preset of form.querySelectorAll("button")) {
    const wanted = Object.entries(JSON.parse(preset.dataset.settings ?? "{}"));
    preset.ariaPressed = String(wanted.every(([name, value]) => settingOf(name) === value));
  }
  form.disabled = !room.isOwner;
  for (const input of form.querySelectorAll("input")) {
    const chosen = input.name === "apples" ? (settings.apples ?? 1) : settingOf(input.name);
    input.checked = [chosen].flat().map(String).includes(input.value);
  }
  const twistable = settings.ruleset === "classic" && settings.map === "standard";
  place(find("#twists"), find(room.solo ? "#twists-in-solo" : "#twists-in-party"));
  show(find("#twists"), twistable);
  show(find("#apples"), twistable);
  setText(find("#twists-about"), explainTwists(settings.twists));

  for (const select of form.querySelectorAll("select")) {
    const value = String(settingOf(select.name));
    if (select.value !== value) select.value = value;
  }
  const map = find("[name=map]:checked");
  const about = [
    RULES[settings.ruleset],
    settings.map === "standard" ? "" : map.dataset.about?.replace(/ Meant for.*/, ""),
  ];
  setText(find("#rules-about"), about.join(" "));
  show(find("#edges"), settings.ruleset === "classic");
  show(find("#hazards"), hasHazards(settings));
  show(find("#no-limit"), !settings.points);
  show(find("#sizes"), map.dataset.sizes !== "1");

  place(find("#profile"), find(room.board ? "#profile-in-panel" : "#profile-in-lobby"));
  show(find("#profile-in-panel"), room.board);
  const me = room.player(room.you);
  setText(find("#own-name"), me.name);
  const mine = room.partner ? [me, room.partner] : [me];
  const idOf = (/** @type {Player} */ player) => player.id;
  syncList(find("#editors"), mine, idOf, createEditor, (editor, player) => updateEditor(editor, player, room));
  find("#share", HTMLInputElement).checked = room.partner !== undefined;
  find("#share", HTMLInputElement).disabled = Boolean(me.watching);
  find("#watch", HTMLInputElement).checked = Boolean(me.watching && !me.queued);
}

/** @param {Player} player */
function createEditor(player) {
  const editor = instantiate("#editor");
  find(".colors", HTMLElement, editor).append(...makeSwatches(`color-${player.id}`));
  return editor;
}

/**
 * @param {HTMLElement} editor
 * @param {Player} player
 * @param {Room} room
 */
function updateEditor(editor, player, room) {
  const keys = player.keyboardOf ? "W A S D" : "arrow keys";
  setText(find(".label", HTMLElement, editor), room.partner ? `Name (${keys})` : "Name");
  const name = find("[name=name]", HTMLInputElement, editor);
  const beingEdited = name.dataset.edited && name === document.activeElement;
  if (!beingEdited && name.value !== player.name) name.value = player.name;

  paintEmblem(find("summary .emblem", HTMLElement, editor), player.color);
  const taken = room.seated.filter((other) => other !== player).map((other) => other.color);
  for (const [color, radio] of editor.querySelectorAll("input[type=radio]").entries()) {
    Object.assign(radio, { checked: color === player.color, disabled: taken.includes(color) });
  }
}
