package maps

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// fixed lays hazards once, on the cells of a pattern.
func fixed(pattern func(*scene, snake.Point) bool) step {
	return func(s *scene) {
		if s.turn == 0 {
			s.addHazards(s.cellsWhere(func(p snake.Point) bool { return pattern(s, p) })...)
		}
	}
}

func (s *scene) fromEdge(p snake.Point) int { return min(p.X, p.Y, s.Width-1-p.X, s.Height-1-p.Y) }

func onInnerWall(s *scene, p snake.Point) bool { return s.fromEdge(p) == 1 }
func onRing(s *scene, p snake.Point) bool      { return s.fromEdge(p)%2 == 1 && s.fromEdge(p)+1 < s.Width/2 }
func onColumn(_ *scene, p snake.Point) bool    { return p.X%2 == 1 && p.Y%2 == 1 }

// sinkhole stacks ever wider squares without corners on the centre.
func sinkhole(s *scene) {
	const firstTurn, usualPace = 2, 10
	every := s.plan.ShrinkEveryNTurns
	if every <= 0 {
		every = usualPace
	}
	radius, mid := (s.turn-firstTurn)/every, centre(s.Board)
	if !s.every(every, firstTurn) || radius >= map[int]int{7: 3, 11: 5, 19: 7}[s.Width] {
		return
	}
	s.addHazards(s.cellsWhere(func(p snake.Point) bool {
		return p == mid || ringAround(mid, p) <= radius && stepsBetween(mid, p) < 2*radius
	})...)
}

func healingPools(s *scene) {
	switch every := s.plan.ShrinkEveryNTurns; {
	case s.turn == 0:
		choices := map[int][][][2]int{
			7:  {{{3, 3}}},
			11: {{{3, 3}, {7, 7}}, {{3, 7}, {7, 3}}, {{3, 5}, {7, 5}}, {{5, 7}, {5, 3}}},
			19: {{{5, 5}, {13, 13}, {5, 13}, {13, 5}}, {{5, 10}, {13, 10}, {10, 13}, {10, 5}}},
		}[s.Width]
		for _, pool := range choices[s.dice.roll(len(choices))] {
			s.addHazards(s.fromBottom(pool[0], pool[1]))
		}
	case s.turn > 1 && s.every(every, 1) && len(s.Hazards) > 0:
		dry := s.dice.roll(len(s.Hazards))
		s.Hazards = slices.Concat(s.Hazards[:dry], s.Hazards[dry+1:])
	}
}

func snailTrails(s *scene) {
	if s.turn == 0 {
		return
	}
	faded := map[snake.Point]bool{}
	s.Hazards = slices.DeleteFunc(slices.Clone(s.Hazards), func(p snake.Point) bool {
		topLayer := !faded[p]
		faded[p] = true
		return topLayer
	})
	heads := s.heads()
	for seat, was := range *s.before {
		if was.Eliminated() || len(was.Body) == 0 || seat >= len(s.Snakes) || s.Snakes[seat].ID != was.ID {
			continue
		}
		tail, now := was.Body[len(was.Body)-1], s.Snakes[seat].Body
		if !slices.Contains(heads, tail) && !slices.Contains(now[max(len(now)-1, 0):], tail) {
			s.addHazards(slices.Repeat([]snake.Point{tail}, len(was.Body))...)
		}
	}
}
