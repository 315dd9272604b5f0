package rules

import "github.com/coil-arena/coil/snake"

// headGrid is an occupancy grid of the cells that heads are on. Only those
// cells decide anything, so one pass over food, hazards or bodies finds all
// that they touch, and no step compares every snake with every other.
type headGrid struct {
	grid
	spots     []spot // by seat
	anyOnFood bool
	anyMeet   bool
}

// grid holds, for each cell, 1 + the first seat with its head there, or 0.
// It is small enough for a loop to keep in registers.
type grid struct {
	width uint
	cells []uint16
}

// spot is the cell under a head. Heads that meet all use the spot of the first.
type spot struct {
	first   seat // nobody if the snake is out or off the board
	food    bool
	hazards int32
	// The longest snake with its body here, and the two longest with their heads here.
	body, head, secondHead seat
}

// seat is an index into Board.Snakes.
type seat int32

const nobody seat = -1

// cell returns nil for a point off the board.
func (g grid) cell(p snake.Point) *uint16 {
	if i := uint(p.Y)*g.width + uint(p.X); uint(p.X) < g.width && i < uint(len(g.cells)) {
		return &g.cells[i]
	}
	return nil
}

// headAt returns the first seat with its head on p, or nobody.
func (g grid) headAt(p snake.Point) seat {
	if cell := g.cell(p); cell != nil {
		return seat(*cell) - 1
	}
	return nobody
}

// survey finds the heads of b, and the food and hazards under them.
func (g *headGrid) survey(b *Board) {
	for i := range b.Snakes {
		g.spots[i] = spot{first: nobody, body: nobody, head: nobody, secondHead: nobody}
		if s := &b.Snakes[i]; inPlay(s) {
			if cell := g.cell(s.Body[0]); cell != nil {
				if *cell == 0 {
					*cell = uint16(i) + 1
				} else {
					g.anyMeet = true
				}
				g.spots[i].first = seat(*cell) - 1
			}
		}
	}
	for _, p := range b.Food {
		if first := g.headAt(p); first != nobody {
			g.spots[first].food, g.anyOnFood = true, true
		}
	}
	for _, p := range b.Hazards {
		if first := g.headAt(p); first != nobody {
			g.spots[first].hazards++
		}
	}
}

// under returns the spot of a seat's head, or nil if it is out or off the board.
func (g *headGrid) under(snakes []snake.Snake, i int) *spot {
	if first := g.spots[i].first; first != nobody && snakes[i].State.Cause == "" {
		return &g.spots[first]
	}
	return nil
}
