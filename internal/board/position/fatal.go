package position

import (
	"slices"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Fatal returns what a living snake dies of at once if it moves in a direction, or "" if it
// may live. A meeting of heads is up to the rival, so it does not count.
func Fatal(r rules.Ruleset, b rules.Board, seat int, direction snake.Move) snake.Cause {
	alone := b
	alone.Snakes = b.Snakes[seat : seat+1]
	moved := r.Turn(alone, []snake.Move{direction}).Snakes[0]
	if moved.Eliminated() {
		return moved.State.Cause
	}
	for other, rival := range b.Snakes {
		// A tail moves on, and a rival that starves is no obstacle.
		if other != seat && rival.Alive() && (rival.Health > 1 || r.Classic) && slices.Contains(rival.Body[:len(rival.Body)-1], moved.Body[0]) {
			return snake.Collision
		}
	}
	return ""
}
