// What can be done with the turn that is shown, and with the whole game.

import { download, explain, get, post } from "../../shared/controller/api.js";
import { copyText } from "../../shared/controller/clipboard.js";
import { showOpener } from "../../shared/controller/open-game.js";
import { preferences } from "../../shared/controller/page.js";
import { find, setText } from "../../shared/view/dom.js";
import { toast } from "../../shared/view/toast.js";
import { curlCommand } from "../model/curl.js";
import { chosenMoves, describeAnswer } from "../view/turn.js";

/** @import { Watch } from "./watch.js" */

/** @param {Watch["replay"]} replay */
export function queryOf({ turn, linkedSeat }) {
  return `?turn=${turn}${linkedSeat === undefined ? "" : `&seat=${linkedSeat}`}`;
}

/** @param {Watch} watch */
export function listenToTurn({ replay, path, render }) {
  const [bot, seat] = [find("#ask-url", HTMLInputElement), find("#seat", HTMLSelectElement)];
  bot.value = preferences.get("bot")?.url ?? "";
  const route = (/** @type {string} */ action) => `${path}/turns/${replay.turn}${action}?seat=${replay.seat}`;
  // A box that is open has fetched its turn already. On plain http, WebKit copies only what is at hand at the click.
  let latest = { route: "", answer: Promise.resolve(/** @type {any} */ (undefined)) };
  function about() {
    if (latest.route !== route("")) {
      latest = { route: route(""), answer: get(route("")) };
      latest.answer.catch(() => {
        latest.route = "";
      });
    }
    return latest.answer;
  }
  const choice = (/** @type {string} */ selector) => find(selector, HTMLSelectElement).value;

  /** @type {Record<string, () => Promise<unknown>>} */
  const actions = {
    json: () =>
      copy(
        about().then(({ request }) => JSON.stringify(request, null, 2)),
        "Request copied",
      ),
    curl: () =>
      copy(
        about().then(({ request }) => curlCommand(bot.value.trim(), request)),
        "Command copied",
      ),
    board: () =>
      copy(
        about().then(({ board }) => board),
        "Board copied. Edit it, and paste it on this page.",
      ),
    edit: async () => showOpener((await about()).board),
    link: () => copy(`${location.origin}${location.pathname}${queryOf(replay)}`, "Link to this turn copied"),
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

  const wanted = () => (replay.playing || replay.seat < 0 ? "" : route(""));
  const request = find("#request");
  whileOpen("#request-box", wanted, async (isLatest) => {
    const json = wanted() && (await about().then(({ request }) => layOut(request), explain));
    if (isLatest()) setText(request, json || "Pause to see the request.");
  });
  whileOpen("#board-box", wanted, () => wanted() && about());
  whileOpen("#test-box", wanted, async () => {
    const { turn, seat } = replay;
    if (!wanted()) return;
    replay.fatal = { turn, seat, moves: (await about().catch(() => ({}))).fatal ?? [] };
    render();
  });
}

/**
 * @param {string | Promise<string>} text
 * @param {string} done
 */
async function copy(text, done) {
  toast((await copyText(text)) ? done : "The browser would not copy it.");
}

/**
 * Fetches for a box while it is open. Looking now and then, and not on each change,
 * spares the server a request for every turn that is scrubbed past.
 * @param {string} selector
 * @param {() => string} wanted the route, or ""
 * @param {(isLatest: () => boolean) => void} load
 */
function whileOpen(selector, wanted, load) {
  const box = find(selector, HTMLDetailsElement);
  let shown = "";
  setInterval(() => {
    const route = box.open ? wanted() : "";
    if (route === shown) return;
    shown = route;
    load(() => route === shown);
  }, 150);
}

/** @param {unknown} request */
function layOut(request) {
  return JSON.stringify(request, null, 1).replace(/\{\s+("x": -?\d+),\s+("y": -?\d+)\s+\}/g, "{$1, $2}");
}
