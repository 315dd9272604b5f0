package search

import (
	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/snake"
)

const (
	// A wide grid has two rows to a word, each with a spare bit to shift into.
	wideStride = 32
	maxSide    = wideStride - 1
)

// shape is all that a grid is built from.
type shape struct {
	width, height int
	wrapX, wrapY  bool
	// narrow puts the two colours of a checkerboard in a word each. A head changes
	// colour on every move, so one step of a flood is then work on a single word.
	narrow bool
}

// narrowStride is odd, so that a cell's colour is the parity of its place in reading order.
func (s shape) narrowStride() int { return s.width | 1 }

// fitsNarrow takes wrapped edges only if each joins cells of one colour.
func (s shape) fitsNarrow() bool {
	return s.wrapX == s.wrapY && (!s.wrapX || s.width&s.height&1 == 1) && s.narrowStride()*(s.height-1)+s.width <= 128
}

// grid numbers the cells of a board, or of the part that is looked at.
type grid struct {
	shape
	words  int
	next   [maxCells][4]cell
	places [maxCells]place
	// all has every cell, and dark one colour of the checkerboard.
	all, dark, walls, firstColumn, lastColumn set
	// areas shrinks a count of cells to what it would be on 11×11, where the networks
	// learn. A small count stays, because being cramped is the same on any board.
	areas [maxCells]uint8
}

type place struct {
	x, y                int8
	fromWall, offCentre uint8
}

func (g *grid) build(s shape) {
	if g.shape == s {
		return
	}
	*g = grid{shape: s, words: (s.height + 1) / 2}
	if s.narrow {
		g.words = 2
	}
	for y := range s.height {
		for x := range s.width {
			g.addCell(snake.Point{X: x, Y: y})
		}
	}
	const cramped, usual = 24, 11 * 11
	for count := range g.areas {
		spare := max(count-cramped, 0) * (usual - cramped) / (max(s.width*s.height, usual) - cramped)
		g.areas[count] = uint8(min(min(count, cramped)+spare, neural.MaxValue))
	}
}

func (g *grid) addCell(p snake.Point) {
	c := g.cellAt(p)
	for d, move := range snake.Directions() {
		g.next[c][d] = g.cellAt(p.Step(move))
	}
	g.all.add(c)
	if (p.X+p.Y)%2 == 1 {
		g.dark.add(c)
	}
	if p.X == 0 {
		g.firstColumn.add(c)
	}
	if p.X == g.width-1 {
		g.lastColumn.add(c)
	}
	wallX, centreX := locate(p.X, g.width, g.wrapX)
	wallY, centreY := locate(p.Y, g.height, g.wrapY)
	g.places[c] = place{int8(p.X), int8(p.Y), uint8(min(wallX, wallY)), uint8(centreX + centreY)}
	if g.places[c].fromWall == 0 {
		g.walls.add(c)
	}
}

// locate returns, each from 0 to 5, the cells to the nearer wall and the fifths of
// the way from the centre to it.
func locate(at, size int, wraps bool) (fromWall, offCentre int) {
	if wraps {
		return 5, 0
	}
	return min(at, size-1-at, 5), abs(2*at-(size-1)) * 5 / max(size-1, 1)
}

// cellAt takes a point of the grid, or one a step past a wrapped edge.
func (g *grid) cellAt(p snake.Point) cell {
	if g.wrapX {
		p.X = (p.X + g.width) % g.width
	}
	if g.wrapY {
		p.Y = (p.Y + g.height) % g.height
	}
	switch {
	case uint(p.X) >= uint(g.width) || uint(p.Y) >= uint(g.height):
		return nowhere
	case g.narrow:
		n := p.Y*g.narrowStride() + p.X
		return cell(n&1<<6 | n>>1)
	}
	return cell(p.Y*wideStride + p.X)
}

// distance is the moves from one cell to another on an empty board.
func (g *grid) distance(a, b cell) int {
	p, q := &g.places[a&nowhere], &g.places[b&nowhere]
	dx, dy := abs(int(p.x-q.x)), abs(int(p.y-q.y))
	if g.wrapX {
		dx = min(dx, g.width-dx)
	}
	if g.wrapY {
		dy = min(dy, g.height-dy)
	}
	return dx + dy
}

func abs(n int) int { return max(n, -n) }
