package maps

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// These steps spread one layer of hazard over the board. The first hazard in the
// list is where the spreading began.

func scatter(s *scene) {
	if !s.every(2, 2) {
		return
	}
	if safe := s.safeCells(); len(safe) > 0 {
		s.addHazards(s.pick(safe))
	}
}

func spiral(s *scene) {
	const pace = 3
	if !s.every(pace, pace) {
		return
	}
	if margin := s.Width * 3 / 10; len(s.Hazards) == 0 {
		s.addHazards(s.randomCell(margin, s.Width-1-margin))
		return
	}
	// The legs of a square spiral are 1, 1, 2, 2, 3, 3, … cells long.
	p, left := s.Hazards[0], min(s.turn/pace-1, 4*s.Width*s.Height)
	for leg := 0; left > 0; leg++ {
		for range min(leg/2+1, left) {
			p = p.Step(snake.Directions()[leg%4])
			left--
		}
	}
	if s.Contains(p) && !slices.Contains(s.Hazards, p) {
		s.addHazards(p)
	}
}

func growBox(s *scene) {
	if !s.every(12, 1) || s.seedBox() {
		return
	}
	var sides [][]snake.Point
	for _, direction := range snake.Directions() {
		if beyond := s.besideHazards(direction); len(beyond) > 0 {
			sides = append(sides, beyond)
		}
	}
	if len(sides) > 0 {
		s.addHazards(sides[s.dice.roll(len(sides))]...)
	}
}

func expandBox(s *scene) {
	if !s.every(20, 1) || s.seedBox() {
		return
	}
	for _, direction := range snake.Directions() {
		s.addHazards(s.besideHazards(direction)...)
	}
}

// seedBox lays the first cell of a box, and reports whether it had to.
func (s *scene) seedBox() bool {
	if len(s.Hazards) > 0 {
		return false
	}
	s.addHazards(s.randomCell(2, s.Width-2))
	return true
}

// besideHazards returns the safe cells that lie one step in a direction from a hazard.
func (s *scene) besideHazards(direction snake.Move) []snake.Point {
	return slices.DeleteFunc(s.safeCells(), func(p snake.Point) bool {
		return !slices.Contains(s.Hazards, p.Step(snake.Backward.From(direction)))
	})
}

func expandScatter(s *scene) {
	if !s.every(2, 1) {
		return
	}
	if len(s.Hazards) == 0 {
		s.addHazards(s.randomCell(1, s.Width-1))
		return
	}
	safe := s.safeCells()
	if len(safe) == 0 {
		return
	}
	ring := func(p snake.Point) int { return ringAround(s.Hazards[0], p) }
	nearest := ring(slices.MinFunc(safe, func(a, b snake.Point) int { return ring(a) - ring(b) }))
	s.addHazards(s.pick(slices.DeleteFunc(safe, func(p snake.Point) bool { return ring(p) != nearest })))
}
