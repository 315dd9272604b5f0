import { find, setText, show } from "./dom.js";

const TOAST_MS = 4000;

const element = find("#toast");
let timer = 0;

/** @param {string} text */
export function toast(text) {
  setText(element, text);
  show(element, true);
  clearTimeout(timer);
  timer = setTimeout(() => show(element, false), TOAST_MS);
}
