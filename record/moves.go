package record

import (
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// MovesBetween returns the moves that led from one board to the next, by seat. It has
// Forward for a snake whose head has not moved by one step.
func MovesBetween(r rules.Ruleset, before, after rules.Board) []snake.Move {
	moves := make([]snake.Move, len(before.Snakes))
	for seat, s := range before.Snakes {
		now, hasHead := after.Snakes[seat].Head()
		for _, direction := range snake.Directions() {
			if s.Alive() && hasHead && r.Step(before, s.Body[0], direction) == now {
				moves[seat] = direction
			}
		}
	}
	return moves
}
