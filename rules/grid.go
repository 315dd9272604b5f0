package rules

import "github.com/coil-arena/coil/snake"

// headGrid is an occupancy grid of the cells that heads are on. Only those
// cells decide anything, so one pass over food, hazards or bodies finds all
// that they touch, and no step compares every snake with every other.
type headGrid struct {
	width, height uint
	cells         []uint16 // 1 + an index into spots; 0 where there is no head
	spots         []spot
	anyOnFood     bool
}

// spot is a cell with at least one head on it.
type spot struct {
	food    bool
	hazards int32
	// The longest snake with its body here, and the two longest with their heads here.
	body, head, secondHead seat
}

// seat is an index into Board.Snakes.
type seat int32

const nobody seat = -1

// A grid up to this size needs no allocation.
const (
	stackCells = 19 * 19
	stackSpots = 8
)

// fit returns space if it holds n items, and a new slice if not.
func fit[T any](space []T, n int) []T {
	if n > len(space) {
		return make([]T, n)
	}
	return space
}

// survey finds the heads of b, and the food and hazards under them.
func (g *headGrid) survey(b *Board) {
	used := uint16(0)
	for i := range b.Snakes {
		s := &b.Snakes[i]
		if !inPlay(s) || !g.contains(s.Body[0]) {
			continue
		}
		if cell := g.cell(s.Body[0]); *cell == 0 {
			g.spots[used] = spot{body: nobody, head: nobody, secondHead: nobody}
			used++
			*cell = used
		}
	}
	for _, p := range b.Food {
		if spot := g.at(p); spot != nil {
			spot.food, g.anyOnFood = true, true
		}
	}
	for _, p := range b.Hazards {
		if spot := g.at(p); spot != nil {
			spot.hazards++
		}
	}
}

func (g *headGrid) contains(p snake.Point) bool { return uint(p.X) < g.width && uint(p.Y) < g.height }

func (g *headGrid) cell(p snake.Point) *uint16 { return &g.cells[uint(p.Y)*g.width+uint(p.X)] }

// at returns the spot at p, or nil if no head is there.
func (g *headGrid) at(p snake.Point) *spot {
	if !g.contains(p) {
		return nil
	}
	if cell := *g.cell(p); cell != 0 {
		return &g.spots[cell-1]
	}
	return nil
}

// under returns the spot of a snake's head, or nil if it is out or off the board.
func (g *headGrid) under(s *snake.Snake) *spot {
	if !inPlay(s) {
		return nil
	}
	return g.at(s.Body[0])
}
