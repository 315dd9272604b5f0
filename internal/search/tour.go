package search

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// tour fills a classic board for a snake that is alone on it, which no search sees far
// enough to do. It follows a cycle through every cell, and such a cycle needs an even
// side. While the body lies in the cycle's order, the head may skip ahead as far as the
// tail: the way on is always free, or is the cell that the tail is leaving.
func tour(p *Position) (snake.Move, bool) {
	b := &p.Board
	if !p.Ruleset.Classic || len(b.Hazards) > 0 || b.Width*b.Height%2 == 1 || min(b.Width, b.Height) < 2 {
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

// cycle runs to and fro along the rows, and returns up the first column.
type cycle struct {
	width, height int
	reversed      bool
}

func (c cycle) index(p snake.Point) int {
	x, y, width, height := p.X, p.Y, c.width, c.height
	if height%2 == 1 {
		x, y, width, height = y, x, height, width
	}
	switch {
	case x == 0:
		return width*height - 1 - y
	case y%2 == 0:
		return y*(width-1) + x - 1
	}
	return y*(width-1) + width - 1 - x
}

// ahead is the steps along the cycle from one cell to another.
func (c cycle) ahead(from, to snake.Point) int {
	if c.reversed {
		from, to = to, from
	}
	area := c.width * c.height
	return (c.index(to) - c.index(from) + area) % area
}

// holds reports whether a body goes round less than once. Any body of three parts does, one way.
func (c cycle) holds(body []snake.Point) bool {
	span := 0
	for i := 1; i < len(body); i++ {
		span += c.ahead(body[i], body[i-1])
	}
	return span < c.width*c.height
}

// shortcut skips as far as it can without passing food. Once the board is half full it
// skips nothing, because the gaps left behind would be where most food appears.
func (c cycle) shortcut(p *Position) (best snake.Move, found bool) {
	body, area := p.Board.Snakes[p.Seat].Body, c.width*c.height
	head, tail := body[0], body[len(body)-1]
	stacked := len(body) - 1 - slices.Index(body, tail)
	room := (c.ahead(head, tail)+area-1)%area + 1 - stacked
	reach := room
	for _, food := range p.Board.Food {
		reach = min(reach, max(c.ahead(head, food), 1))
	}
	// A stacked tail stays a while, and for longer with each meal.
	if 2*len(body) > area || stacked > 0 {
		reach = min(reach, 1)
	}
	furthest := 0
	for _, d := range snake.Directions() {
		to := p.Ruleset.Step(p.Board, head, d)
		if skip := c.ahead(head, to); p.Board.Contains(to) && furthest < skip && skip <= reach {
			best, furthest = d, skip
		}
	}
	return best, furthest > 0
}
