// The page of one's own profile.

import { API, download, explain, Refusal, request, withJSON } from "../../shared/controller/api.js";
import { copyText } from "../../shared/controller/clipboard.js";
import { preferences } from "../../shared/controller/page.js";
import { changeProfile, syncProfile } from "../../shared/controller/profile.js";
import { find, setText, show } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { renderLink, renderProfile } from "../view/you.js";

/** What this browser keeps of a player, as against how it shows pages. */
const PERSONAL = /** @type {const} */ (["name", "color", "wear", "synced", "best", "stars", "arenaBest", "draft"]);

/**
 * @param {string} selector
 * @param {string} type
 * @param {(target: Element) => unknown} action
 */
function on(selector, type, action) {
  find(selector).addEventListener(type, async ({ target }) => {
    try {
      if (target instanceof Element) await action(target);
    } catch (error) {
      toast(explain(error));
    }
  });
}

/** @param {"POST" | "PUT"} method */
async function showLink(method) {
  const { link } = await (await request("/profile/link", { method })).json();
  renderLink(link, `${API}/profile/qr.png?${Date.now()}`);
}

/** @param {Parameters<typeof changeProfile>[0]} look */
async function change(look) {
  renderProfile(await changeProfile(look));
}

on("#name", "change", () => change({ name: find("#name", HTMLInputElement).value }));
on("#colors", "change", (radio) => {
  const color = Number(radio.getAttribute("value"));
  preferences.set("color", color); // a profile with no name yet does not set it
  return change({ color });
});
on("#wardrobe", "click", (target) => {
  const button = target.closest("button");
  return button && !button.disabled && change({ wear: button.ariaPressed === "true" ? "" : button.value });
});
on("#show-link", "click", () => showLink("POST"));
on("#copy", "click", async () => {
  if (await copyText(find("#link", HTMLInputElement).value)) toast("Link copied");
});
on("#replace", "click", async () => {
  if (!confirm("Make a new link? The old one stops working, and other devices lose this profile.")) return;
  await showLink("PUT");
  toast("This is your new link.");
});
on("#export", "click", () => download("/profile/export"));
on("#delete", "click", async () => {
  if (!confirm("Delete your name, scores, stars, games and workshop code? That cannot be undone.")) return;
  await request("/profile", { method: "DELETE" });
  for (const key of PERSONAL) preferences.set(key, undefined);
  location.reload();
});
on("#adopt", "click", async () => {
  try {
    await request("/profile", withJSON("PUT", { secret: decodeURIComponent(location.hash.slice(1)) }));
    preferences.set("synced", undefined); // so the profile's name wins
    location.replace("/you");
  } catch (error) {
    const garbled = error instanceof URIError || (error instanceof Refusal && error.status === 400);
    setText(find("#refusal"), garbled ? "That link is not whole. Copy it again." : explain(error));
    show(find("#refusal"), true);
  }
});

addEventListener("hashchange", () => location.reload());
show(find("#offer"), location.hash);
if (!location.hash) {
  syncProfile().then(renderProfile, (error) => {
    setText(find("#trouble"), explain(error));
    show(find("#trouble"), true);
  });
}
