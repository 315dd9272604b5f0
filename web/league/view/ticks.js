import { make, refill } from "../../shared/view/build.js";

/** @typedef {{path: string, name: string, note?: string | false, checked: boolean, disabled?: boolean}} Tick A box that enters a bot by a route. */

/**
 * @param {HTMLElement} list
 * @param {Tick[]} ticks
 */
export function renderTicks(list, ticks) {
  const labels = ticks.map(({ path, name, note, disabled = false }) => {
    const box = make("input", { type: "checkbox", value: path, disabled });
    return make("label", "checkbox", box, make("bdi", "", name), note && make("small", "tag", note));
  });
  refill(list, ...labels);
  for (const [index, box] of list.querySelectorAll("input").entries()) box.checked = ticks[index].checked;
}
