package maps

import (
	"fmt"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// maxLane is how many clear cells a spawned snake has ahead, on a board that is
// large enough: most of a second at a person's usual speed.
const maxLane = 6

// On a board with a side of more than vastSide, a player has yet to find their bearings, so
// the lane is longer if it can be, and is the loneliest of several.
const vastSide, vastLane, vastChoices = 64, 20, 12

// maxMargin is how far a spawned snake keeps from the sides of other lanes, if it can.
const maxMargin = 2

// Spawn returns a straight snake at a random place and heading, for the caller
// to seat. It has a clear lane ahead: 6 cells, or a third of the board's longer
// side if that is less. Neither it nor its lane is in any other snake's lane.
func (s State) Spawn(b rules.Board, id string) (State, snake.Snake, error) {
	lane := min(maxLane, max(b.Width, b.Height)/3)
	lanes := []int{lane}
	if max(b.Width, b.Height) > vastSide {
		lanes = []int{vastLane, vastLane / 2, lane}
	}
	for margin := maxMargin; margin >= 0; margin-- {
		blocked := s.unsafeCells(b, lane, margin)
		for _, ahead := range lanes {
			if tail, heading, ok := s.findLine(b, &blocked, startLength+ahead); ok {
				if ahead > lane {
					tail, heading = s.loneliestLine(b, &blocked, startLength+ahead, tail, heading)
				}
				spawned := snake.Spawn(tail)
				spawned.ID = id
				for len(spawned.Body) < startLength {
					spawned = spawned.Extend(heading)
				}
				return s, spawned, nil
			}
		}
	}
	return s, snake.Snake{}, fmt.Errorf("no room for snake %q on the %d×%d board", id, b.Width, b.Height)
}

// loneliestLine looks at a few more lines, for one whose start is further from every head.
func (s *State) loneliestLine(b rules.Board, blocked *cells.Set, length int, tail snake.Point, heading snake.Move) (snake.Point, snake.Move) {
	solitude := func(p snake.Point, heading snake.Move) int {
		for range startLength + maxLane {
			p = p.Step(heading)
		}
		nearest := b.Width + b.Height
		for i := range b.Snakes {
			if other := &b.Snakes[i]; other.State.Cause == "" && len(other.Body) > 0 {
				dx, dy := other.Body[0].X-p.X, other.Body[0].Y-p.Y
				nearest = min(nearest, max(dx, -dx)+max(dy, -dy))
			}
		}
		return nearest
	}
	best := solitude(tail, heading)
	for range vastChoices {
		otherTail, otherHeading, _ := s.findLine(b, blocked, length)
		if other := solitude(otherTail, otherHeading); other > best {
			best, tail, heading = other, otherTail, otherHeading
		}
	}
	return tail, heading
}

// findLine picks a straight line of clear cells at random.
func (s *State) findLine(b rules.Board, blocked *cells.Set, length int) (snake.Point, snake.Move, bool) {
	// A prime stride visits every place and direction once, well mixed.
	const stride = 1_000_003
	choices := b.Width * b.Height * 4
	choice := s.dice.roll(choices)
	for range choices {
		choice = (choice + stride) % choices
		from := snake.Point{X: choice / 4 % b.Width, Y: choice / 4 / b.Width}
		if direction := snake.Directions()[choice%4]; isClear(blocked, from, direction, length) {
			return from, direction, true
		}
	}
	return snake.Point{}, snake.Forward, false
}

// unsafeCells are those that are taken, hazardous, one move from a head or in a
// lane. With a margin, so are those beside a lane or along the board's edge.
func (s *State) unsafeCells(b rules.Board, lane, margin int) cells.Set {
	blocked := cells.Taken(&b)
	blocked.Add(b.Hazards...)
	if margin > 0 {
		for x := range b.Width {
			blocked.Add(snake.Point{X: x}, snake.Point{X: x, Y: b.Height - 1})
		}
		for y := range b.Height {
			blocked.Add(snake.Point{Y: y}, snake.Point{X: b.Width - 1, Y: y})
		}
	}
	for _, other := range b.Snakes {
		p, ok := other.Head()
		if !ok || other.Eliminated() {
			continue
		}
		for _, direction := range snake.Directions() {
			blocked.Add(s.plan.ruleset.Step(b, p, direction))
		}
		heading, _ := other.Heading()
		for range lane + 1 {
			blocked.AddSquare(p, margin)
			p = s.plan.ruleset.Step(b, p, snake.Forward.From(heading))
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
