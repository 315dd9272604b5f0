package position

import (
	"slices"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// PlainCause returns why a snake that is listed as living cannot be, whatever else is on the board, or "".
func PlainCause(b rules.Board, s snake.Snake) snake.Cause {
	switch {
	case s.Eliminated():
	case s.Health <= 0:
		return snake.Starvation
	case !b.Contains(s.Body[0]):
		return snake.OutOfBounds
	}
	return ""
}

// MarkDead puts out, in place, the snakes that a request lists although they have died, as
// the official arena's do. The seat asked, unless it is -1, is taken to have hit no other
// snake: its head may lie on a dead one that shows no sign of it. Living snakes need a body.
func MarkDead(b rules.Board, asked int) {
	for i, s := range b.Snakes {
		if cause := PlainCause(b, s); cause != "" {
			b.Snakes[i].State.Cause = cause
		} else if s.Alive() && bitItself(s.Body) {
			b.Snakes[i].State = snake.State{Cause: snake.SelfCollision, By: s.ID}
		}
	}
	hits := collisions(b, asked)
	for seat, hit := range hits {
		// The living pass over the dead, so lying on a snake that has itself crashed proves nothing.
		if further, crashed := hits[hit.seat]; !crashed || further.seat == seat || hit.cause == snake.HeadToHead {
			b.Snakes[seat].State = snake.State{Cause: hit.cause, By: b.Snakes[hit.seat].ID}
		}
	}
}

// bitItself passes over the parts that are still coiled under the head.
func bitItself(body []snake.Point) bool {
	uncoiled := slices.IndexFunc(body, func(p snake.Point) bool { return p != body[0] })
	return uncoiled > 0 && slices.Contains(body[uncoiled:], body[0])
}

type collision struct {
	seat  int
	cause snake.Cause
}

// collisions returns, by seat, what the head of each living snake lies on.
func collisions(b rules.Board, asked int) map[int]collision {
	bodies := map[snake.Point]int{} // the seat whose body is under a head, or -1
	heads := map[snake.Point]int{}  // the seat that wins there
	hits := map[int]collision{}
	for seat, s := range b.Snakes {
		if s.Eliminated() {
			continue
		}
		head := s.Body[0]
		rival, met := heads[head]
		switch bodies[head] = -1; {
		case !met:
			heads[head] = seat
		case seat == asked || rival != asked && len(s.Body) > len(b.Snakes[rival].Body):
			hits[rival], heads[head] = collision{seat, snake.HeadToHead}, seat
		case len(s.Body) == len(b.Snakes[rival].Body):
			hits[rival] = collision{seat, snake.HeadToHead}
			fallthrough
		default:
			hits[seat] = collision{rival, snake.HeadToHead}
		}
	}
	for seat, s := range b.Snakes {
		for _, part := range s.Body {
			if _, underHead := bodies[part]; underHead && s.Alive() && part != s.Body[0] {
				bodies[part] = seat
			}
		}
	}
	for seat, s := range b.Snakes {
		if s.Alive() && bodies[s.Body[0]] >= 0 {
			hits[seat] = collision{bodies[s.Body[0]], snake.Collision}
		}
	}
	delete(hits, asked)
	return hits
}
