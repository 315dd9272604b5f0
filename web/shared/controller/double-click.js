// A click in a list can move its rows, so the second half of a double click would act on
// whatever has slid under the pointer. Only the first half counts.

const IN_A_LIST = ":is(li, tr) :is(button, a)";
// Safari does not count taps, so a second one is known by its time and place.
const [TAP_MS, TAP_PIXELS] = [350, 16];

export function ignoreDoubleClicksInLists() {
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0, inList: false };
  let touched = false;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const { target, detail, timeStamp, clientX, clientY } = event;
    if (detail === 0) return; // a key or a script
    const near = Math.hypot(clientX - last.clientX, clientY - last.clientY) < TAP_PIXELS;
    const repeated = near && (detail > 1 || (touched && timeStamp - last.timeStamp < TAP_MS));
    const inList = (repeated && last.inList) || (target instanceof Element && target.closest(IN_A_LIST) !== null);
    last = { timeStamp, clientX, clientY, inList };
    if (!repeated || !inList) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      touched = pointerType === "touch";
    },
    { capture: true },
  );
}
