package rules

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// collide judges all collisions together: every snake is noted before any is
// eliminated, so one that goes out here is still an obstacle to the others.
func collide(b *Board, heads *headGrid) {
	if !heads.anyMeet && !anyHeadOnABody(b.Snakes, heads.grid) {
		return
	}
	for i := range b.Snakes {
		note(b.Snakes, seat(i), heads)
	}
	for i := range b.Snakes {
		if spot := heads.under(b.Snakes, i); spot != nil {
			if cause, culprit := judge(b.Snakes, seat(i), spot); culprit != nobody {
				b.Snakes[i].State = snake.State{Cause: cause, By: b.Snakes[culprit].ID}
			}
		}
	}
}

// anyHeadOnABody spares most turns the rest of collide. It is the innermost loop,
// so it skips the test for the board's sides: a false alarm only costs time.
func anyHeadOnABody(snakes []snake.Snake, g grid) bool {
	for i := range snakes {
		if !inPlay(&snakes[i]) {
			continue
		}
		for _, p := range snakes[i].Body[1:] {
			if cell := uint(p.Y)*g.width + uint(p.X); cell < uint(len(g.cells)) && g.cells[cell] != 0 {
				return true
			}
		}
	}
	return false
}

// note enters one snake in every spot that it touches.
func note(snakes []snake.Snake, me seat, heads *headGrid) {
	mine := heads.under(snakes, int(me))
	if mine == nil {
		return
	}
	// Seats are noted in order, so among equals the first listed stays.
	longerThan := func(other seat) bool {
		return other == nobody || len(snakes[me].Body) > len(snakes[other].Body)
	}
	switch {
	case longerThan(mine.head):
		mine.head, mine.secondHead = me, mine.head
	case longerThan(mine.secondHead):
		mine.secondHead = me
	}
	for _, part := range snakes[me].Body[1:] {
		if first := heads.headAt(part); first != nobody && longerThan(heads.spots[first].body) {
			heads.spots[first].body = me
		}
	}
}

// judge returns the first kind of collision that applies, and whom to blame.
func judge(snakes []snake.Snake, me seat, spot *spot) (snake.Cause, seat) {
	body := snakes[me].Body
	if spot.body != nobody {
		if slices.Contains(body[1:], body[0]) {
			return snake.SelfCollision, me
		}
		return snake.Collision, spot.body
	}
	rival := spot.head
	if rival == me {
		rival = spot.secondHead
	}
	if rival != nobody && len(snakes[rival].Body) >= len(body) {
		return snake.HeadToHead, rival
	}
	return "", nobody
}
