const { Board } = await import("/static/model/board.js");
const { Demo } = await import("/static/model/demo.js");
const { Motion } = await import("/static/model/motion.js");
const { Preferences } = await import("/static/model/preferences.js");
const { Room } = await import("/static/model/room.js");
const { Steering } = await import("/static/model/steering.js");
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
    steering.press("w", "e", false);
    equal(steering.gaze("e"), "e");
    steering.press("left", "e", false);
    equal(steering.gaze("e"), "n");
    for (let i = 0; i < 10; i++) steering.confirm("e");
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
