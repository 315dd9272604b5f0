package rules

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// AppendSafeMoves appends the directions in which [Ruleset.Fatal] finds nothing.
func (r Ruleset) AppendSafeMoves(moves []snake.Move, b Board, seat int) []snake.Move {
	for _, direction := range snake.Directions() {
		if r.Fatal(b, seat, direction) == "" {
			moves = append(moves, direction)
		}
	}
	return moves
}

// Fatal returns what a snake dies of at once if it makes a move, or "" if it may live. A meeting
// of heads is up to the rival, so it does not count. A snake that is out keeps its cause.
func (r Ruleset) Fatal(b Board, seat int, move snake.Move) snake.Cause {
	s := &b.Snakes[seat]
	if !inPlay(s) {
		return s.State.Cause
	}
	heading, _ := s.Heading()
	head := r.Step(b, s.Body[0], move.From(heading))
	eats := slices.Contains(b.Food, head)
	if cause := r.hungerAndHazards(&b, s.Health, head); cause != "" && !eats {
		return cause
	}
	// A tail moves on, unless a classic snake eats.
	switch body := s.Body; {
	case !b.Contains(head):
		return snake.OutOfBounds
	case slices.Contains(body[:len(body)-1], head), r.Classic && eats && body[len(body)-1] == head:
		return snake.SelfCollision
	case len(body) == 1 && eats && !r.Classic: // its new tail is under its head
		return snake.SelfCollision
	}
	for other := range b.Snakes {
		// A rival that starves is no obstacle.
		if rival := &b.Snakes[other]; other != seat && inPlay(rival) && (rival.Health > 1 || r.Classic) && slices.Contains(rival.Body[:len(rival.Body)-1], head) {
			return snake.Collision
		}
	}
	return ""
}

// hungerAndHazards returns what takes the last health of a snake that moves to a cell with no food.
func (r Ruleset) hungerAndHazards(b *Board, health int, head snake.Point) snake.Cause {
	if !r.Classic {
		health = max(health-1, 0)
	}
	for _, hazard := range b.Hazards {
		if hazard == head {
			if health = min(health-r.HazardDamage, snake.MaxHealth); health <= 0 {
				return snake.Hazard
			}
		}
	}
	if health <= 0 {
		return snake.Starvation
	}
	return ""
}
