package rules

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// Turn moves all snakes at once and returns the board that results. moves[i]
// is the move of b.Snakes[i]; a missing one is forward. Nothing is spawned.
func (r Ruleset) Turn(b Board, moves []snake.Move) Board {
	r.play(&b, moves, nil)
	return b
}

// TurnInto is [Ruleset.Turn] in the caller's memory. It allocates nothing once
// the buffer has held a board as large. The result is valid until the buffer is used again, so b
// must not have come from this one.
func (r Ruleset) TurnInto(buffer *Buffer, b Board, moves []snake.Move) Board {
	r.play(&b, moves, buffer)
	return b
}

// play allocates if the buffer is nil.
func (r *Ruleset) play(b *Board, moves []snake.Move, buffer *Buffer) {
	// From here on b has its own snakes and food, which the steps edit in place.
	r.move(b, moves, buffer)

	// Constant sizes keep the grid on the stack, and only the one in use is cleared.
	var heads headGrid
	switch area, seats := b.Width*b.Height, len(b.Snakes); {
	case area <= 11*11 && seats <= 4:
		heads.cells, heads.spots = make([]uint16, 11*11), make([]spot, 4)
	case area <= 48*48 && seats <= 64:
		heads.cells, heads.spots = make([]uint16, 48*48), make([]spot, 64)
	default:
		heads.cells, heads.spots = buffer.grid(area, seats)
	}
	heads.width, heads.cells = uint(b.Width), heads.cells[:max(b.Width*b.Height, 0)]
	heads.survey(b)

	r.applyHunger(b)
	r.applyHazards(b, &heads)
	r.feed(b, &heads)
	eliminateStarvedAndStrayed(b, &heads)
	collide(b, &heads)
	r.constrict(b)

	// Without this, an append to one body could be seen through another board.
	for i := range b.Snakes {
		b.Snakes[i].Body = slices.Clip(b.Snakes[i].Body)
	}
	b.Food = slices.Clip(b.Food)
}

// move puts all new bodies, and the food, in one allocation. Just past the end
// of each body lies its old tail, so growing later in the turn costs nothing.
func (r *Ruleset) move(b *Board, moves []snake.Move, buffer *Buffer) {
	size := len(b.Food)
	for i := range b.Snakes {
		if s := &b.Snakes[i]; inPlay(s) {
			size += len(s.Body) + 1
		}
	}
	var snakes []snake.Snake
	var points []snake.Point
	if buffer == nil {
		snakes = make([]snake.Snake, len(b.Snakes))
		copy(snakes, b.Snakes)
		points = make([]snake.Point, size)
	} else {
		snakes, points = buffer.take(b.Snakes, size)
	}
	b.Snakes = snakes

	for i := range snakes {
		s := &snakes[i]
		if !inPlay(s) {
			continue
		}
		move := snake.Forward
		if i < len(moves) {
			move = moves[i]
		}
		heading, _ := s.Heading()
		length := len(s.Body)
		points[0] = s.Body[0].Step(move.From(heading))
		if r.Wrap {
			points[0] = b.wrap(points[0])
		}
		copy(points[1:], s.Body)
		s.Body, points = points[:length:length+1], points[length+1:]
	}
	copy(points, b.Food)
	b.Food = points
}

func (r *Ruleset) applyHunger(b *Board) {
	if r.Classic {
		return
	}
	for i := range b.Snakes {
		if s := &b.Snakes[i]; inPlay(s) {
			s.Health = max(s.Health-1, 0)
		}
	}
}

func (r *Ruleset) applyHazards(b *Board, heads *headGrid) {
	if len(b.Hazards) == 0 {
		return
	}
	for i := range b.Snakes {
		s := &b.Snakes[i]
		spot := heads.under(b.Snakes, i)
		if spot == nil || spot.food {
			continue
		}
		for range spot.hazards {
			s.Health = min(max(s.Health-r.HazardDamage, 0), snake.MaxHealth)
			if s.Health == 0 {
				s.State.Cause = snake.Hazard
			}
		}
	}
}

func (r *Ruleset) feed(b *Board, heads *headGrid) {
	if !heads.anyOnFood {
		return
	}
	for i := range b.Snakes {
		s := &b.Snakes[i]
		if spot := heads.under(b.Snakes, i); spot == nil || !spot.food {
			continue
		}
		s.Health = snake.MaxHealth
		if r.Classic {
			keepTail(s)
		} else {
			doubleTail(s)
		}
	}
	b.Food = slices.DeleteFunc(b.Food, func(p snake.Point) bool { return heads.headAt(p) != nobody })
}

func eliminateStarvedAndStrayed(b *Board, heads *headGrid) {
	for i := range b.Snakes {
		switch s := &b.Snakes[i]; {
		case !inPlay(s):
		case s.Health <= 0:
			s.State.Cause = snake.Starvation
		case heads.under(b.Snakes, i) == nil:
			s.State.Cause = snake.OutOfBounds
		}
	}
}

func (r *Ruleset) constrict(b *Board) {
	if !r.Constrictor {
		return
	}
	b.Food = nil
	for i := range b.Snakes {
		s := &b.Snakes[i]
		if !inPlay(s) {
			continue
		}
		s.Health = snake.MaxHealth
		if last := len(s.Body) - 1; last == 0 || s.Body[last] != s.Body[last-1] {
			doubleTail(s)
		}
	}
}

// keepTail and doubleTail are Snake.Extend and Snake.Grow, done in the room
// that move left after the body.
func keepTail(s *snake.Snake) { s.Body = s.Body[:len(s.Body)+1] }

func doubleTail(s *snake.Snake) { s.Body = append(s.Body, s.Body[len(s.Body)-1]) }
