package rules

import "github.com/coil-arena/coil/snake"

// headGrid is an occupancy grid of the cells that heads are on. Only those
// cells decide anything, so one pass over food, hazards or bodies finds all
// that they touch, and no step compares every snake with every other.
type headGrid struct {
	width, height int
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

// headGridSpace keeps the grid of an ordinary board off the heap.
type headGridSpace struct {
	cells [25 * 25]uint16
	spots [16]spot
}

func newHeadGrid(b *Board, space *headGridSpace) headGrid {
	g := headGrid{
		width:  max(b.Width, 0),
		height: max(b.Height, 0),
		cells:  space.cells[:],
		spots:  space.spots[:],
	}
	if area := g.width * g.height; area > len(g.cells) {
		g.cells = make([]uint16, area)
	}
	if len(b.Snakes) > len(g.spots) {
		g.spots = make([]spot, len(b.Snakes))
	}

	used := uint16(0)
	for i := range b.Snakes {
		s := &b.Snakes[i]
		if !inPlay(s) || !b.Contains(s.Body[0]) {
			continue
		}
		if cell := &g.cells[s.Body[0].Y*g.width+s.Body[0].X]; *cell == 0 {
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
	return g
}

// at returns the spot at p, or nil if no head is there.
func (g *headGrid) at(p snake.Point) *spot {
	if uint(p.X) >= uint(g.width) || uint(p.Y) >= uint(g.height) {
		return nil
	}
	if cell := g.cells[p.Y*g.width+p.X]; cell != 0 {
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
