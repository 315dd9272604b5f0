package maps

import (
	"fmt"

	"github.com/coil-arena/coil/internal/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// maxLane is how many clear cells a spawned snake has ahead, on a board that is
// large enough: most of a second at a person's usual speed.
const maxLane = 6

// Spawn returns a straight snake at a random place and heading, for the caller
// to seat. It has a clear lane ahead: 6 cells, or a third of the board's longer
// side if that is less. Neither it nor its lane is in any other snake's lane.
func (s State) Spawn(b rules.Board, id string) (State, snake.Snake, error) {
	lane := min(maxLane, max(b.Width, b.Height)/3)
	blocked := s.unsafeCells(b, lane)

	// A prime stride visits every place and heading once, well mixed.
	const stride = 1_000_003
	choices := b.Width * b.Height * 4
	choice := s.dice.roll(choices)
	for range choices {
		choice = (choice + stride) % choices
		tail := snake.Point{X: choice / 4 % b.Width, Y: choice / 4 / b.Width}
		heading := snake.Directions()[choice%4]
		if isClear(&blocked, tail, heading, startLength+lane) {
			spawned := snake.Spawn(tail)
			spawned.ID = id
			for len(spawned.Body) < startLength {
				spawned = spawned.Extend(heading)
			}
			return s, spawned, nil
		}
	}
	return s, snake.Snake{}, fmt.Errorf("no room for snake %q on the %d×%d board", id, b.Width, b.Height)
}

// unsafeCells are those that are taken, hazardous, or about to be driven over.
func (s *State) unsafeCells(b rules.Board, lane int) cells.Set {
	blocked := cells.Taken(&b)
	blocked.Add(b.Hazards...)
	for _, other := range b.Snakes {
		head, ok := other.Head()
		if !ok || other.Eliminated() {
			continue
		}
		heading, _ := other.Heading()
		for _, direction := range snake.Directions() {
			reach := 1
			if direction == snake.Forward.From(heading) {
				reach = lane
			}
			p := head
			for range reach {
				p = s.plan.ruleset.Step(b, p, direction)
				blocked.Add(p)
			}
		}
	}
	return blocked
}

func isClear(blocked *cells.Set, from snake.Point, direction snake.Move, length int) bool {
	for range length {
		if blocked.Has(from) {
			return false
		}
		from = from.Step(direction)
	}
	return true
}
