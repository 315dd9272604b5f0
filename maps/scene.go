package maps

import (
	"slices"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// step is one thing that a map does to a board. Where it can, it reads its
// progress from the turn and the hazards, so that it carries on from a saved position.
type step func(*scene)

// scene is a board as a step sees it: without the royale border. Its slices are
// shared with earlier turns, so a step replaces them and never writes into them.
type scene struct {
	rules.Board
	State
	turn int
}

// runSteps takes and returns values, so that only maps with steps pay for a scene on the heap.
func (s State) runSteps(b rules.Board, turn int) (State, rules.Board) {
	sc := &scene{Board: b, State: s, turn: turn}
	own, ring := s.border.separate(b)
	sc.Hazards = own
	for _, step := range s.plan.steps {
		step(sc)
	}
	if ring != nil {
		sc.addHazards(ring...)
	}
	sc.before = new(sc.Snakes)
	return sc.State, sc.Board
}

// every reports whether this is turn first, or a multiple of period after it.
func (s *scene) every(period, first int) bool {
	return period > 0 && s.turn >= first && (s.turn-first)%period == 0
}

func (s *scene) addHazards(points ...snake.Point) { s.Hazards = slices.Concat(s.Hazards, points) }

// addFood lays one food on a random one of the places that are free.
func (s *scene) addFood(places []snake.Point) {
	taken := cells.Taken(&s.Board)
	if free := slices.DeleteFunc(places, taken.Has); len(free) > 0 && !s.plan.ruleset.Constrictor {
		s.Food = append(slices.Clip(s.Food), s.pick(free))
	}
}

func (s *scene) pick(points []snake.Point) snake.Point { return points[s.dice.roll(len(points))] }

// cellsWhere returns the cells that match, in reading order.
func (s *scene) cellsWhere(match func(snake.Point) bool) []snake.Point {
	var found []snake.Point
	for y := range s.Height {
		for x := range s.Width {
			if p := (snake.Point{X: x, Y: y}); match(p) {
				found = append(found, p)
			}
		}
	}
	return found
}

// safeCells returns the cells that have no hazard.
func (s *scene) safeCells() []snake.Point {
	hazards := cells.Of(&s.Board, s.Hazards)
	return s.cellsWhere(func(p snake.Point) bool { return !hazards.Has(p) })
}

func (s *scene) heads() []snake.Point {
	var heads []snake.Point
	for _, seated := range s.Snakes {
		if head, ok := seated.Head(); ok && seated.Alive() {
			heads = append(heads, head)
		}
	}
	return heads
}

// fromBottom returns a cell that is counted from the bottom left, for the few
// maps that are not the same upside down.
func (s *scene) fromBottom(x, y int) snake.Point { return snake.Point{X: x, Y: s.Height - 1 - y} }

// randomCell has both coordinates from least to most, counted from the bottom left.
func (s *scene) randomCell(least, most int) snake.Point {
	x := least + s.dice.roll(most-least+1)
	return s.fromBottom(x, least+s.dice.roll(most-least+1))
}

func stepsBetween(a, b snake.Point) int { return abs(a.X-b.X) + abs(a.Y-b.Y) }

// ringAround numbers the square rings around a centre, which is ring 0.
func ringAround(centre, p snake.Point) int { return max(abs(centre.X-p.X), abs(centre.Y-p.Y)) }

func abs(n int) int { return max(n, -n) }
