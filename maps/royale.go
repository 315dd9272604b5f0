package maps

import (
	"slices"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// border is how many cells the royale border has closed in from each side.
type border [4]uint8

const (
	top = iota
	right
	bottom
	left
)

// findBorder reads the border from a board's hazards, so that a game set up in
// the middle carries on from there.
func findBorder(b rules.Board) border {
	var found border
	hazards := map[snake.Point]bool{}
	for _, p := range b.Hazards {
		hazards[p] = true
	}
	safe := func(p snake.Point) bool { return !hazards[p] }
	for side := range found {
		for edge := found.edge(b, side); edge != nil && !slices.ContainsFunc(edge, safe); edge = found.edge(b, side) {
			found[side]++
		}
	}
	return found
}

// close moves one side in by a cell, and returns b's hazards with the new ones.
func (in border) close(b rules.Board, side int) (border, []snake.Point) {
	edge := in.edge(b, side)
	if edge == nil {
		return in, b.Hazards
	}
	in[side]++
	return in, slices.Concat(b.Hazards, edge)
}

// separate splits b's hazards into the map's own and the border's one layer.
func (in border) separate(b rules.Board) (own, ring []snake.Point) {
	if in == (border{}) {
		return b.Hazards, nil
	}
	found := cells.Of(&b, nil)
	for _, p := range slices.Backward(b.Hazards) {
		outside := p.X < int(in[left]) || p.X >= b.Width-int(in[right]) || p.Y < int(in[top]) || p.Y >= b.Height-int(in[bottom])
		if outside && !found.Has(p) {
			found.Add(p)
			ring = append(ring, p)
		} else {
			own = append(own, p)
		}
	}
	slices.Reverse(own)
	slices.Reverse(ring)
	return own, ring
}

// edge returns the safe cells along one side, or nil if they are the last.
func (in border) edge(b rules.Board, side int) []snake.Point {
	x0, x1 := int(in[left]), b.Width-1-int(in[right])
	y0, y1 := int(in[top]), b.Height-1-int(in[bottom])
	switch {
	case side == top && y0 < y1:
		y1 = y0
	case side == bottom && y0 < y1:
		y0 = y1
	case side == left && x0 < x1:
		x1 = x0
	case side == right && x0 < x1:
		x0 = x1
	default:
		return nil
	}
	var edge []snake.Point
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			edge = append(edge, snake.Point{X: x, Y: y})
		}
	}
	return edge
}
