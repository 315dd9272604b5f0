package search

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// tour fills a classic board for a snake that is alone on it, which no search sees far
// enough to do. It follows a cycle through the board. While the body lies in the cycle's
// order, the head may skip ahead as far as the tail: the way on is always free, or is the
// cell that the tail is leaving.
func tour(p *Position) (snake.Move, bool) {
	b := &p.Board
	if !p.Ruleset.Classic || len(b.Hazards) > 0 || min(b.Width, b.Height) < 2 {
		return 0, false
	}
	for seat := range b.Snakes {
		if seat != p.Seat && p.playing(seat) {
			return 0, false
		}
	}
	for _, reversed := range []bool{false, true} {
		if c := (cycle{b.Width, b.Height, reversed}); c.holds(b.Snakes[p.Seat].Body) {
			return c.shortcut(p)
		}
	}
	return 0, false
}

// shortcut skips as far as it can without passing food. Once the board is half full it
// skips nothing, because the gaps left behind would be where most food appears.
func (c cycle) shortcut(p *Position) (best snake.Move, found bool) {
	body, food := p.Board.Snakes[p.Seat].Body, p.Board.Food
	head, tail := body[0], body[len(body)-1]
	stacked := len(body) - 1 - slices.Index(body, tail)
	room := (c.ahead(head, tail)+c.length()-1)%c.length() + 1 - stacked
	reach := room
	for _, at := range food {
		reach = min(reach, max(c.ahead(head, at), 1))
		if c.hasSpare() && c.index(at) == 0 {
			reach = min(reach, 1) // a skip could land on its twin, lap after lap
		}
	}
	// A stacked tail stays a while, and for longer with each meal.
	if 2*len(body) > c.length() || stacked > 0 {
		reach = min(reach, 1)
	}
	most := 0
	for _, d := range snake.Directions() {
		to := p.Ruleset.Step(p.Board, head, d)
		skip, meal := c.ahead(head, to), slices.Contains(food, to)
		// A meal level with the tail leaves no way on, so it must be the last.
		if !p.Board.Contains(to) || skip == 0 || skip > reach || meal && skip == room && stacked == 0 && len(body) < c.length() {
			continue
		}
		if merit := 2*skip + int(oneIf(meal)); merit > most {
			best, most = d, merit
		}
	}
	return best, most > 0
}
