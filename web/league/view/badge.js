// A bot's emblem and name, wherever it is mentioned.

import { make } from "../../shared/view/build.js";
import { paintEmblem, skinsOfBots } from "../../shared/view/skins.js";

/** @import { Badge } from "../model/league.js" */
/** @import { Skin } from "../../shared/view/skins.js" */

/**
 * @param {Badge} bot
 * @param {Skin} [skin]
 */
function emblemOf(bot, skin = skinsOfBots([bot])[0]) {
  const emblem = document.createElement("span");
  paintEmblem(emblem, bot.id, skin);
  return emblem;
}

/** @param {Badge} bot */
export function tagOf({ status, yardstick }) {
  if (status !== "active") return make("small", `tag ${status}`, status);
  return yardstick && make("small", "tag extra", "built-in");
}

/**
 * @param {Badge} bot
 * @param {string} [query]
 */
export function linkTo(bot, query = "") {
  const properties = { className: "badge", href: `/league/bots/${bot.id}${query}` };
  return make("a", properties, emblemOf(bot), make("bdi", "", bot.name), tagOf(bot));
}

/**
 * @param {Badge} bot
 * @param {Skin} [skin]
 */
export function nameOf(bot, skin) {
  return make("span", "badge", emblemOf(bot, skin), make("bdi", "", bot.name));
}
