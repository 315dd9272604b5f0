// What every page has: preferences, the switches for theme and sound, and care over double clicks.

import { Preferences } from "../model/preferences.js";
import { find } from "../view/dom.js";
import { isDark, onSystemThemeChange } from "../view/theme.js";
import { ignoreDoubleClicksInLists } from "./double-click.js";

export const preferences = new Preferences(() => localStorage);

const themeSwitch = find("#theme");
const soundSwitch = find("#sound");

function render() {
  const theme = preferences.get("theme");
  if (theme) document.documentElement.dataset.theme = theme;
  themeSwitch.ariaPressed = String(isDark());
  soundSwitch.ariaPressed = String(Boolean(preferences.get("silent")));
}

themeSwitch.addEventListener("click", () => {
  preferences.set("theme", isDark() ? "light" : "dark");
  render();
});
soundSwitch.addEventListener("click", () => {
  preferences.set("silent", !preferences.get("silent"));
  render();
});
ignoreDoubleClicksInLists();
onSystemThemeChange(render);
addEventListener("pageshow", render);
render();
