// A first Battlesnake. Coil calls move() on every turn, and shows what you log in the replay.

/** @typedef {{x: number, y: number}} Cell (0, 0) is the bottom left one. */
/** @typedef {{head: Cell, body: Cell[]}} Snake */

const STEPS = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

export function info() {
  return { color: "#16a34a" };
}

/** @param {{you: Snake, board: {width: number, height: number, food: Cell[], snakes: Snake[]}}} gameState */
export function move({ you, board }) {
  const taken = board.snakes.flatMap((snake) => snake.body);

  // How far it is to food, by each move that does not crash at once.
  const choices = [];
  for (const [name, [dx, dy]] of Object.entries(STEPS)) {
    const [x, y] = [you.head.x + dx, you.head.y + dy];
    const onBoard = x >= 0 && x < board.width && y >= 0 && y < board.height;
    if (!onBoard || taken.some((part) => part.x === x && part.y === y)) continue;
    const steps = Math.min(99, ...board.food.map((food) => Math.abs(food.x - x) + Math.abs(food.y - y)));
    choices.push({ name, steps });
  }
  console.log("steps to food:", JSON.stringify(choices));

  // To do better, keep out of dead ends, and away from the heads of longer snakes.
  choices.sort((a, b) => a.steps - b.steps);
  return { move: choices[0]?.name ?? "up" };
}
