// Plays in a room or the arena, and reports what a player would have seen.

const { headingOf, OFFSETS, resolve } = await import("/static/shared/model/direction.js");
const { arena } = document.querySelector("#arena") ? await import("/static/arena/controller/arena.js") : {};
const { room } = arena ? {} : await import("/static/room/controller/room.js");

const board = () => arena?.viewport ?? room.board;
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
let turnedOn = 0;
const model = arena ?? room;
const apply = model.apply;
model.apply = (message, now) => {
  apply.call(model, message, now);
  const way = mine() && headingOf(mine().body);
  if (way && way !== made.at(-1)) {
    made.push(way);
    turnedOn = board().turn;
  }
};

/** Makes U-turns by two keys in one instant. One that a death cuts short is made again, and so are all if the browser stalled on each. */
export async function uTurns(count) {
  const turns = [];
  while (turns.length < count || turns.every((turn) => turn.stalled)) {
    const snake = await alive();
    const from = headingOf(snake.body);
    const keys = [resolve("left", from), resolve("backward", from)];
    made = [from];
    signalled = undefined;
    const sentAt = performance.now();
    for (const way of keys) press(KEYS[way]);
    await nextFrame();
    const turn = {
      keys: keys.join(""),
      shown: signalled ?? "",
      stalled: made.length > 1 || performance.now() - sentAt > 80,
    };
    for (const limit = board().turn + 40; made.length < 3 && mine() === snake && board().turn < limit; )
      await nextFrame();
    if (mine() === snake) turns.push({ ...turn, made: made.slice(1).join("") });
  }
  return turns;
}

/**
 * Goes round and round. It returns the speed of the others' picture in each frame, in cells a tick,
 * and for each key, how many cells from the one that the head was seen to enter the turn was made.
 */
export async function circle(seconds) {
  const [speeds, misses, { prediction }] = [[], [], model];
  await alive();
  await new Promise((settled) => setTimeout(settled, 1000));
  let [key, last, rest] = [undefined, undefined, 0];
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    const shown = board().turn - board().motion.lag(now);
    if (last) speeds.push(((shown - last.shown) * board().settings.tickMs) / (now - last.now));
    last = { now, shown };
    if (!mine()) {
      press("Space");
      [key, rest] = [undefined, now + 1500];
    } else if (key && turnedOn > key.after) {
      misses.push(turnedOn - key.meant);
      [key, rest] = [undefined, now + 100 + 200 * Math.random()];
    } else if (!key && now > rest) {
      key = { after: board().turn, meant: Math.ceil(shown + prediction.lead) + 1 };
      press("Comma");
    }
  }
  return { speeds, misses };
}
