import { get, request, withJSON } from "./api.js";
import { preferences } from "./page.js";

/** @import { Profile } from "../model/player.js" */

/**
 * Brings this browser and the server's profile into step. Games read only the browser's copy, so
 * that they start without waiting.
 * @returns {Promise<Profile>}
 */
export async function syncProfile() {
  /** @type {Profile} */
  let profile = await get("/profile");
  const [name, color = 0, synced] = [preferences.get("name"), preferences.get("color"), preferences.get("synced")];
  const changedElsewhere = profile.name && (profile.name !== synced?.name || profile.color !== synced.color);
  if (name && !changedElsewhere && (name !== profile.name || color !== profile.color))
    profile = await changeProfile({ name, color }).catch(() => profile);
  else takeProfile(profile);
  return (await claimBots(profile)) ? get("/profile") : profile;
}

/**
 * @param {Partial<Pick<Profile, "name" | "color" | "wear">>} change
 * @returns {Promise<Profile>}
 */
export async function changeProfile(change) {
  const profile = await (await request("/profile", withJSON("PATCH", change))).json();
  takeProfile(profile);
  return profile;
}

/** @param {Profile} profile */
function takeProfile({ name, color, wear, stars }) {
  if (name) {
    preferences.set("name", name);
    preferences.set("color", color);
    preferences.set("synced", { name, color });
  }
  preferences.set("wear", wear);
  for (const [stage, earned] of Object.entries(stars)) preferences.recordStars(Number(stage), earned);
}

/**
 * Puts in the profile the bots whose secrets this browser has, and notes those that the profile has.
 * @param {Profile} profile
 * @returns {Promise<boolean>} whether there were any to put in
 */
async function claimBots({ bots }) {
  const secrets = Object.entries(preferences.get("tokens") ?? {}).filter(([, token]) => token);
  preferences.set("tokens", Object.fromEntries([...bots.map(({ id }) => [id, ""]), ...secrets]));
  const claims = secrets
    .filter(([bot]) => !bots.some(({ id }) => id === Number(bot)))
    .map(([bot, token]) =>
      request(`/bots/${bot}/owner`, { method: "PUT", headers: { Authorization: `Bearer ${token}` } }),
    );
  // A secret may have been replaced, and its bot is then somebody else's.
  return (await Promise.allSettled(claims)).some(({ status }) => status === "fulfilled");
}
