// What every page has: preferences, and the switches for theme and sound.

import { Preferences } from "../model/preferences.js";
import { find } from "../view/dom.js";
import { isDark, onSystemThemeChange } from "../view/theme.js";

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
onSystemThemeChange(render);
addEventListener("pageshow", render);
render();
