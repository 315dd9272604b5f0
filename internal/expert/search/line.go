package search

import "github.com/coil-arena/coil/snake"

// line is the turns that are expected from some ply on.
type line struct {
	length int
	turns  [maxPly]moves
}

func (l *line) set(first moves, rest *line) {
	l.turns[0] = first
	l.length = 1 + copy(l.turns[1:], rest.turns[:rest.length])
}

// noteAnswer records the best reply so far to the move being tried. A null window has no line.
func (s *searcher) noteAnswer(ply int, m moves, window int) {
	if window > 1 {
		s.answers[ply].set(m, &s.lines[ply+1])
	}
}

// keepLine records that the move just tried is the best so far.
func (s *searcher) keepLine(ply, window int) {
	if window > 1 {
		kept, tried := &s.lines[ply], &s.answers[ply]
		kept.length = copy(kept.turns[:], tried.turns[:tried.length])
	}
}

// spell returns a line from the root as moves by seat. A snake that is out, or out of
// sight, goes forward.
func (s *searcher) spell(l *line, seats int) [][]snake.Move {
	turns := make([][]snake.Move, l.length)
	all := make([]snake.Move, l.length*seats)
	for ply, m := range l.turns[:l.length] {
		turns[ply] = all[ply*seats:][:seats:seats]
		for left := s.states[ply].alive; left != 0; left = left.rest() {
			turns[ply][s.seats[left.first()]] = m.of(left.first()).move()
		}
		s.play(&s.states[ply+1], &s.states[ply], m)
	}
	return turns
}

func (d direction) move() snake.Move { return snake.North + snake.Move(d) }
