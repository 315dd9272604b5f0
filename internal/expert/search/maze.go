package search

// In a maze, food leads to the next level, and on the last level it cannot be caught. So the
// snake lives longest if it waits by each food, and eats only when it must.
const (
	// mazeHunger is the health at which it stops waiting.
	mazeHunger = 25
	// earlyMeal is the score of eating before then. It beats waiting anywhere but at ease by the food.
	earlyMeal = -60
	noWay     = 255
)

// measureMaze finds the steps to food from every cell, as a maze's ways are longer than a flood.
func (sc *scene) measureMaze(food *set) {
	var space [maxCells]cell
	queue := space[:0]
	for c := range sc.cells(&sc.all) {
		if sc.toFood[c] = noWay; food.has(c) {
			sc.toFood[c], queue = 0, append(queue, c)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range sc.next[queue[i]] {
			if steps := min(sc.toFood[queue[i]]+1, noWay-1); sc.passable.has(next) && sc.toFood[next] == noWay {
				sc.toFood[next], queue = steps, append(queue, next)
			}
		}
	}
}

// waitsInMaze is false in classic, where nobody starves and meals are the score.
func (s *searcher) waitsInMaze() bool { return !s.classic && s.states[0].snakes[0].health > mazeHunger }

func (s *searcher) mazeMeal(st *state) int {
	if s.waitsInMaze() {
		return earlyMeal - s.wallToll(st)
	}
	return win - st.ply
}

// wallToll is for a maze whose walls do not kill. A short cut through one takes more turns of life than it saves.
func (s *searcher) wallToll(st *state) (toll int) {
	for ply := 1; ply <= st.ply; ply++ {
		if !s.safe.has(s.states[ply].snakes[0].head) {
			toll += 500
		}
	}
	return min(toll, maxEstimate/2)
}

// evaluateMaze needs a flood of st.
func (s *searcher) evaluateMaze(st *state, c *claims) int {
	steps := int(s.toFood[st.snakes[0].head&nowhere])
	if seen := c.stepsToFood(0); seen != noFood {
		steps = seen // this goes round its own body
	} else {
		steps = max(steps, horizon)
	}
	score := -10*steps - s.wallToll(st)
	// A dead end does not matter if the food is in it, but is no place to wait.
	if s.waitsInMaze() && int(c.slack[0]) < maxSlack {
		score += earlyMeal
	}
	return score
}
