// Plays in a room or the arena, and reports what a player would have seen.

const { headingOf, OFFSETS, resolve } = await import("/static/model/direction.js");
const { arena } = document.querySelector("#arena") ? await import("/static/controller/arena.js") : {};
const { room } = arena ? {} : await import("/static/controller/play.js");

const board = () => arena?.sight ?? room.board;
const mine = () => (arena ? arena.mine : room.mySnakes.find((snake) => !snake.out));
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const KEYS = { n: "ArrowUp", e: "ArrowRight", s: "ArrowDown", w: "ArrowLeft" };

function press(code) {
  document.body.dispatchEvent(
    new KeyboardEvent("keydown", { code, key: code === "Space" ? " " : code, bubbles: true }),
  );
}

async function alive() {
  while (!mine() || room?.phase.name === "countdown") {
    if (arena) press("Space");
    await nextFrame();
  }
  return mine();
}

// The turn signal is the only shape that the board strokes this wide.
let signalled;
const stroke = CanvasRenderingContext2D.prototype.stroke;
CanvasRenderingContext2D.prototype.stroke = function (...path) {
  if (path.length > 0 && Math.abs(this.lineWidth - 0.14) < 0.001) {
    const { a, b } = this.getTransform();
    const step = [a, b].map((part) => Math.round(part / Math.hypot(a, b)) + 0);
    signalled = Object.keys(OFFSETS).find((way) => String(OFFSETS[way]) === String(step));
  }
  stroke.apply(this, path);
};

// Each snake's way is noted tick by tick, as frames can be further apart than ticks.
let made = [];
const model = arena ?? room;
const apply = model.apply;
model.apply = (message, now) => {
  apply.call(model, message, now);
  const way = mine() && headingOf(mine().body);
  if (way && way !== made.at(-1)) made.push(way);
};

/** Makes U-turns by two keys in one instant. One that a death cuts short is made again. */
export async function uTurns(count) {
  const turns = [];
  while (turns.length < count) {
    const snake = await alive();
    const from = headingOf(snake.body);
    const keys = [resolve("left", from), resolve("backward", from)];
    made = [from];
    signalled = undefined;
    for (const way of keys) press(KEYS[way]);
    await nextFrame();
    const turn = { keys: keys.join(""), shown: signalled ?? "", answered: made.length > 1 };
    for (const limit = board().turn + 40; made.length < 3 && mine() === snake && board().turn < limit; )
      await nextFrame();
    if (mine() === snake) turns.push({ ...turn, made: made.slice(1).join("") });
  }
  return turns;
}

/** Returns the picture's speed in each frame, in cells a tick, while the snake goes round and round. */
export async function speeds(seconds) {
  await alive();
  const circling = setInterval(() => press(mine() ? "Comma" : "Space"), 500);
  const found = [];
  for (let last, end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    const shown = board().turn - board().motion.lag(now);
    if (last) found.push(((shown - last.shown) * board().settings.tickMs) / (now - last.now));
    last = { now, shown };
  }
  clearInterval(circling);
  return found;
}
