package search

import "github.com/coil-arena/coil/snake"

// windowSide is how much is looked at of a side that no grid can hold.
const windowSide = 21

// window is the part of a board that a grid covers.
type window struct{ x, y span }

// span is a window along one axis.
type span struct {
	from, size int
	boardSize  int
	boardWraps bool
}

func windowOf(p *Position) window {
	head := p.Board.Snakes[p.Seat].Body[0]
	return window{spanAround(head.X, p.Board.Width, p.Ruleset.Wrap), spanAround(head.Y, p.Board.Height, p.Ruleset.Wrap)}
}

func spanAround(head, boardSize int, wraps bool) span {
	switch {
	case boardSize <= maxSide:
		return span{0, boardSize, boardSize, wraps}
	case wraps:
		return span{head - windowSide/2, windowSide, boardSize, wraps}
	}
	return span{min(max(head-windowSide/2, 0), boardSize-windowSide), windowSide, boardSize, wraps}
}

func (s span) whole() bool { return s.size == s.boardSize }

// local measures from the window's start, by the shorter way round a wrapped board.
func (s span) local(at int) int {
	if s.whole() || !s.boardWraps {
		return at - s.from
	}
	before := (s.boardSize - s.size) / 2
	return (at-s.from+before+s.boardSize)%s.boardSize - before
}

func (w window) whole() bool { return w.x.whole() && w.y.whole() }

func (w window) shape() shape {
	return shape{width: w.x.size, height: w.y.size, wrapX: w.x.whole() && w.x.boardWraps, wrapY: w.y.whole() && w.y.boardWraps}
}

func (w window) local(p snake.Point) snake.Point {
	return snake.Point{X: w.x.local(p.X), Y: w.y.local(p.Y)}
}

// clamp returns the window's nearest point to a local one.
func (w window) clamp(p snake.Point) snake.Point {
	return snake.Point{X: min(max(p.X, 0), w.x.size-1), Y: min(max(p.Y, 0), w.y.size-1)}
}

// steps is the distance between two points of the board, as the window sees it.
func (w window) steps(a, b snake.Point) int {
	a, b = w.local(a), w.local(b)
	return abs(a.X-b.X) + abs(a.Y-b.Y)
}
