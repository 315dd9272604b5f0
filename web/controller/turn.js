// What can be done with the turn that is shown, and with the whole game.

import { curlCommand } from "../model/curl.js";
import { find, setText } from "../view/dom.js";
import { toast } from "../view/toast.js";
import { chosenMoves, describeAnswer } from "../view/turn.js";
import { download, explain, get, post } from "./api.js";
import { copyText } from "./clipboard.js";
import { showOpener } from "./open-game.js";
import { preferences } from "./page.js";

/** @import { Watch } from "./watch.js" */

/** @param {Watch} watch */
export function listenToTurn({ replay, path, render }) {
  const [bot, seat] = [find("#ask-url", HTMLInputElement), find("#seat", HTMLSelectElement)];
  bot.value = preferences.get("bot")?.url ?? "";
  const route = (/** @type {string} */ action) => `${path}/turns/${replay.turn}${action}?seat=${replay.seat}`;
  const choice = (/** @type {string} */ selector) => find(selector, HTMLSelectElement).value;

  /** @type {Record<string, () => Promise<unknown>>} */
  const actions = {
    json: async () => copy(JSON.stringify((await get(route(""))).request, null, 2), "Request copied"),
    curl: async () => copy(curlCommand(bot.value.trim(), (await get(route(""))).request), "Command copied"),
    board: async () => copy((await get(route(""))).board, "Board copied. Edit it, and paste it on this page."),
    edit: async () => showOpener((await get(route(""))).board),
    link: () => copy(`${location.origin}${location.pathname}?turn=${replay.turn}`, "Link to this turn copied"),
    test: () => saveTest(chosenMoves()),
    lesson: () => {
      replay.goTo(replay.moment, performance.now());
      return saveTest(replay.moment?.accept ?? []);
    },
    play: async () => {
      const settings = { turnSeconds: Number(choice("#pace")) };
      location.assign(`/r/${(await post(route("/room"), { rival: choice("#rival"), settings })).code}`);
    },
    jsonl: () => download(`${path}/export?format=jsonl`),
    gif: () => download(`${path}/export?format=gif`),
    coil: () => download(`${path}/export?format=coil`),
  };

  /** @param {string[]} moves */
  async function saveTest(moves) {
    if (moves.length === 0) return toast("Choose the moves that should pass.");
    toast(`Saved ${await download(`${route("/test")}&accept=${moves}`)}. Run it with “coil test”.`);
  }

  function pause() {
    replay.seek(replay.turn, performance.now());
    render();
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-tool]") : null;
    if (!button || button.ariaDisabled === "true") return;
    pause();
    button.ariaDisabled = "true"; // and not disabled, which would drop the focus
    await actions[button.getAttribute("data-tool") ?? ""]().catch((error) => toast(explain(error)));
    button.ariaDisabled = "false";
  });
  for (const tools of [find("#turn-tools"), seat]) tools.addEventListener("focusin", pause);
  seat.addEventListener("change", () => {
    replay.seat = Number(seat.value);
    render();
  });

  find("#ask").addEventListener("submit", async (event) => {
    event.preventDefault();
    pause();
    const url = bot.value.trim() || bot.placeholder;
    if (/[.:/]/.test(url)) preferences.set("bot", { name: "", ...preferences.get("bot"), url });
    const asked = { seat: replay.seat, text: "Asking…" };
    replay.asked = asked; // another turn replaces it, so a late answer is not shown there
    render();
    try {
      const { move, latencyMs, shout, fault } = await post(route("/ask"), { bot: url });
      const text = describeAnswer("It now answers with", { move, ms: latencyMs, shout, fault });
      Object.assign(asked, { move, text, failed: Boolean(fault) });
    } catch (error) {
      Object.assign(asked, { text: explain(error), failed: true });
    }
    render();
  });

  keepRequestShown(() => (replay.playing || replay.seat < 0 ? "" : route("")));
}

/**
 * @param {string} text
 * @param {string} done
 */
async function copy(text, done) {
  toast((await copyText(text)) ? done : "The browser would not copy it.");
}

/**
 * Fetches a request while its box is open. Looking now and then, and not on each change,
 * spares the server a request for every turn that is scrubbed past.
 * @param {() => string} wanted the route, or ""
 */
function keepRequestShown(wanted) {
  const [box, text] = [find("#request-box", HTMLDetailsElement), find("#request")];
  let shown = "";
  setInterval(async () => {
    const route = box.open ? wanted() : "";
    if (route === shown) return;
    shown = route;
    const json = route && (await get(route).then(({ request }) => layOut(request), explain));
    if (route === shown) setText(text, json || "Pause to see the request.");
  }, 150);
}

/** @param {unknown} request */
function layOut(request) {
  return JSON.stringify(request, null, 1).replace(/\{\s+("x": -?\d+),\s+("y": -?\d+)\s+\}/g, "{$1, $2}");
}
