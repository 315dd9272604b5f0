const { Arena } = await import("/static/model/arena.js");
const { Board } = await import("/static/model/board.js");
const { Camera } = await import("/static/model/camera.js");
const { Demo } = await import("/static/model/demo.js");
const { Motion } = await import("/static/model/motion.js");
const { Ping } = await import("/static/model/ping.js");
const { Preferences } = await import("/static/model/preferences.js");
const { Room } = await import("/static/model/room.js");
const { Steering } = await import("/static/model/steering.js");
const { pose } = await import("/static/view/pose.js");
const { SKINS } = await import("/static/view/skins.js");
const { Spine } = await import("/static/view/spine.js");
const { describeDeath } = await import("/static/view/words.js");

function equal(got, want) {
  if (JSON.stringify(got) !== JSON.stringify(want)) {
    throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
  }
}

function boardWithSnake(wrap) {
  const body = [4, 3, 2].map((x) => [x, 0]);
  const snakes = [{ player: 1, body, score: 0 }];
  return new Board({ width: 5, height: 5, turn: 0, settings: { tickMs: 100, wrap }, snakes, food: [[4, 1]] });
}

const tests = {
  "motion never stops or jumps while ticks jitter"() {
    const motion = new Motion(100);
    const jitter = [0, 6, -4, 2, 5, -5];
    let turn = 0;
    let shown = 0;
    for (let now = 0; now < 5000; now += 4) {
      if (now >= turn * 100 + jitter[turn % jitter.length]) {
        motion.tick(now);
        turn++;
      }
      const cellsPerTick = ((turn - motion.lag(now) - shown) * 100) / 4;
      shown = turn - motion.lag(now);
      if (now > 500) equal([now, cellsPerTick > 0.8 && cellsPerTick < 1.2], [now, true]);
    }
  },

  "after a moment, motion takes 30 ms of jitter in its stride, and then gets closer again"() {
    for (const tickMs of [85, 125]) {
      const motion = new Motion(tickMs);
      let [seed, turn, shown, due] = [1, 0, 0, 0];
      for (let now = 0; now < 120_000; now += 4) {
        if (now >= due) {
          motion.tick(now);
          seed = (seed * 48271) % 2147483647;
          due = ++turn * tickMs + (now < 110_000 ? (seed % 61) - 30 : 0);
        }
        const cellsPerTick = ((turn - motion.lag(now) - shown) * tickMs) / 4;
        shown = turn - motion.lag(now);
        if (now > 2000) equal([tickMs, now, cellsPerTick > 0.75 && cellsPerTick < 1.25], [tickMs, now, true]);
      }
      equal(motion.lag(due) < 0.25, true);
    }
  },

  "far from the server, a snake turns on the cell that it is seen to enter, and stops at a wall"() {
    const arena = new Arena();
    arena.apply({ type: "snapshot", you: 1, playing: true, side: 30, tickMs: 100, chat: [] }, 0);
    arena.apply({ turn: 1, moves: "", snakes: [{ id: 1, player: 1, head: [2, 3], body: "ww" }] }, 0);
    arena.foresight.pingMs = 150;
    let [key, corner, last] = [];
    for (let now = 4; now < 2600; now += 4) {
      const turn = 1 + now / 100;
      if (Number.isInteger(turn) && arena.mine) {
        const out = turn === key?.turn + 3 ? [{ player: 1, cause: "wall-collision" }] : [];
        arena.apply({ turn, moves: turn >= key?.turn ? "n" : "e", out }, now);
      }
      arena.foresight.advance(arena.sight, true, now);
      const snake = arena.mine ?? arena.sight.crashed[0];
      const head = pose(arena.sight, snake, { gaze: arena.gaze(snake), guess: arena.guess(snake) }, now).spine.at(0);
      if (now === 1640) [key, corner] = [arena.steer("n", now), Math.ceil(head[0] - 0.5) + 0.5];
      if (last) equal([now, Math.hypot(head[0] - last[0], head[1] - last[1]) < 0.25], [now, true]);
      last = head;
    }
    equal([last[0], last[1].toFixed(1)], [corner, "0.3"]);
    // The key has the time that it needs to get there.
    equal((key.turn - 1) * 100 >= 1640 + 150, true);
  },

  "the ping is the median of the latest, and each pong answers the oldest ping"() {
    const ping = new Ping();
    for (const now of [0, 100, 200]) ping.sent(now);
    for (const now of [150, 260, 900, 950]) ping.answered(now);
    equal(ping.ms, 160);
  },

  "the camera trails a head, and cuts to one that is far away"() {
    const camera = new Camera();
    camera.follow([10, 10], 0);
    camera.follow([11, 10], 100);
    equal(camera.at[0] > 10 && camera.at[0] < 11, true);
    camera.follow([90, 90], 116);
    equal(camera.at, [90, 90]);
  },

  "in the arena, snakes come and go by ID, food goes with the view, and a crash overrules a key"() {
    const arena = new Arena();
    const sighting = (id, name, head) => ({ id, player: id, name, color: 0, head, body: "ww" });
    arena.apply({ type: "snapshot", you: 7, playing: true, tickMs: 100, chat: [] }, 0);
    const snakes = [sighting(2, "Far", [30, 9]), sighting(7, "Ann", [5, 5])];
    arena.apply(
      {
        turn: 1,
        moves: "",
        snakes,
        view: [0, 0, 36, 36],
        food: [
          [6, 5],
          [30, 1],
          [1, 1],
        ],
      },
      0,
    );
    const bob = sighting(3, "Bob", [7, 4]);
    arena.apply({ turn: 2, gone: [2], moves: "E", snakes: [bob], view: [0, 0, 24, 36], cleared: [[6, 5]] }, 100);
    equal([arena.sight.snakes.map(({ id }) => id), arena.sight.food.map(({ cell }) => cell)], [[3, 7], [[1, 1]]]);

    const { mine } = arena;
    arena.steer("s", 150);
    equal(arena.gaze(mine), "s");
    arena.apply({ turn: 3, moves: "se", out: [{ player: 7, cause: "head-collision", by: 3 }] }, 200);
    equal([arena.gaze(mine), arena.mine, arena.ending.by, arena.ending.length], ["e", undefined, "Bob", 4]);
    equal([arena.mayStart(300), arena.mayStart(1000)], [false, true]);
  },

  "a snake glides across a wrapped edge, drawn on both sides"() {
    const board = boardWithSnake(true);
    board.applyTick({ turn: 1, moves: "e" }, 0);
    const spine = new Spine(board.snakes[0], 0.5);
    equal(spine.at(0), [0, 0.5]);
    equal(spine.at(spine.length), [-2, 0.5]);
    equal(new Set(spine.shifts(5, 5).map(([x]) => x)).size, 2);
  },

  "the tail stands still while the snake grows"() {
    const board = boardWithSnake(false);
    board.applyTick({ turn: 1, moves: "S" }, 0);
    for (const lag of [1, 0.5, 0]) equal(new Spine(board.snakes[0], lag).at(3), [2.5, 0.5]);
    equal([board.food, board.snakes[0].score], [[], 1]);
  },

  "a tick doubles a tail, feeds two heads at once, and changes health and hazards"() {
    const snakes = [0, 4].map((x, i) => ({
      player: i,
      body: [
        [x + 1 - 2 * i, 0],
        [x, 0],
      ],
      score: 0,
      health: 50,
    }));
    const data = { width: 5, height: 5, turn: 0, settings: {}, food: [[2, 0]], hazards: [[1, 1, 2]] };
    const board = new Board({ ...data, snakes, hunger: 1, doublesTail: true });
    board.applyTick(
      {
        turn: 1,
        moves: "EW",
        health: [[1, 100]],
        hazards: [
          [1, 1, 0],
          [3, 3, 1],
        ],
      },
      0,
    );
    equal(
      board.snakes.map(({ body, score, health }) => [body.join(" "), score, health]),
      [
        ["2,0 1,0 1,0", 1, 49],
        ["2,0 3,0 3,0", 1, 100],
      ],
    );
    equal([board.food, [...board.hazards.values()]], [[], [[3, 3, 1]]]);
  },

  "a corner stays a corner where the tail stood still"() {
    const board = boardWithSnake(false);
    for (const [turn, moves] of ["s", "s", "S"].entries()) board.applyTick({ turn: turn + 1, moves }, 0);
    equal(new Spine(board.snakes[0], 2).section(0, 3).join(" "), "4.5,1.5 4.5,0.5 3.5,0.5");
  },

  "eyes ignore a reversal, and give up a guess that never comes true"() {
    const steering = new Steering();
    steering.press("w", "e");
    equal(steering.gaze("e"), "e");
    steering.press("left", "e");
    equal(steering.gaze("e"), "n");
    for (let i = 0; i < 10; i++) steering.confirm("e", i);
    equal(steering.gaze("e"), "e");
  },

  "a death names the other snake, even after its player has left"() {
    const room = new Room();
    room.you = 1;
    room.apply({ type: "player", player: { id: 2, name: "Maple" } }, 0);
    room.apply({ type: "left", player: 2 }, 0);
    equal(describeDeath(room, { player: 1, cause: "snake-collision", by: 2 }), "Ran into Maple");
    equal(describeDeath(room, { player: 2, cause: "head-collision", by: 1 }), "Ran into you head-on");
  },

  "preferences outlast storage that is refused or broken"() {
    const refused = new Preferences(() => {
      throw new Error("denied");
    });
    const settings = { size: 16, tickMs: 130, wrap: false };
    equal(
      [refused.recordScore(settings, 3), refused.recordScore(settings, 2), refused.best(settings)],
      [true, false, 3],
    );
    equal(refused.best({ ...settings, wrap: true }), 0);
    equal(new Preferences(() => ({ getItem: () => "{" })).best(settings), 0);
  },

  "each of the 16 colours has a mark of its own"() {
    equal([new Set(SKINS.map((skin) => skin.body)).size, new Set(SKINS.map((skin) => skin.mark)).size], [16, 16]);
  },

  "the front page's snakes never leave the board or touch anything"() {
    const demo = new Demo();
    const { board } = demo;
    for (let turn = 0; turn < 1200; turn++) {
      demo.advance(turn);
      const cells = [...board.snakes.flatMap((snake) => snake.body), ...board.food.map((food) => food.cell)];
      equal(new Set(cells.map(String)).size, cells.length);
      equal(Math.min(...cells.flat()) >= 0 && Math.max(...cells.flat()) < board.width, true);
    }
  },
};

export function run() {
  return Object.entries(tests).flatMap(([name, test]) => {
    try {
      test();
      return [];
    } catch (error) {
      return [`${name}: ${error.message}`];
    }
  });
}
