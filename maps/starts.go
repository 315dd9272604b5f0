package maps

import (
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/cells"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	maxStarts   = 16
	startLength = 3
)

func stackedSnake(id string, p snake.Point) snake.Snake {
	return snake.Snake{ID: id, Health: snake.MaxHealth, Body: slices.Repeat([]snake.Point{p}, startLength)}
}

// centre rounds left and down on an even side, as Battlesnake's does.
func centre(b rules.Board) snake.Point {
	return snake.Point{X: (b.Width - 1) / 2, Y: b.Height / 2}
}

func squareOfAtLeast(b rules.Board, side int) bool { return b.Width == b.Height && b.Width >= side }

// starts returns at least n start cells, in the order in which they are dealt.
func (s *State) starts(b rules.Board, n int, fresh bool) ([]snake.Point, error) {
	switch {
	case n == 0:
		return nil, nil
	case n > maxStarts:
		return nil, fmt.Errorf("the map seats at most %d snakes, not %d", maxStarts, n)
	case fresh && n <= 8 && squareOfAtLeast(b, 7):
		return s.edgeStarts(b), nil
	case fresh && squareOfAtLeast(b, 11):
		return s.quadrantStarts(b), nil
	}
	starts := s.scatteredStarts(b)
	if len(starts) < n {
		return nil, fmt.Errorf("the %d×%d board has room to start %d snakes, not %d", b.Width, b.Height, len(starts), n)
	}
	return starts, nil
}

// edgeStarts are the four corners and four midpoints, one cell in from the edge.
func (s *State) edgeStarts(b rules.Board) []snake.Point {
	near, far, mid := 1, b.Width-2, centre(b)
	corners := s.dice.shuffle([]snake.Point{{X: near, Y: near}, {X: far, Y: near}, {X: near, Y: far}, {X: far, Y: far}})
	midpoints := s.dice.shuffle([]snake.Point{{X: mid.X, Y: near}, {X: mid.X, Y: far}, {X: near, Y: mid.Y}, {X: far, Y: mid.Y}})
	if s.dice.roll(2) == 0 {
		return append(corners, midpoints...)
	}
	return append(midpoints, corners...)
}

// quadrantStarts deals round four mirrored quadrants of four points each.
func (s *State) quadrantStarts(b rules.Board) []snake.Point {
	outer := b.Width / 2 / 3
	inner := b.Width/2 - outer
	starts := make([]snake.Point, maxStarts)
	first := s.dice.roll(4)
	for deal := range 4 {
		quadrant := (first + deal) % 4
		points := []snake.Point{{X: outer, Y: outer}, {X: inner, Y: outer}, {X: outer, Y: inner}, {X: inner, Y: inner}}
		for i, p := range s.dice.shuffle(points) {
			if quadrant%2 == 1 {
				p.X = b.Width - 1 - p.X
			}
			if quadrant >= 2 {
				p.Y = b.Height - 1 - p.Y
			}
			starts[4*i+deal] = p
		}
	}
	return starts
}

// scatteredStarts are the free cells of the bottom left cell's chessboard
// colour, so that any two heads can meet.
func (s *State) scatteredStarts(b rules.Board) []snake.Point {
	taken := cells.Taken(&b)
	taken.Add(centre(b))
	var starts []snake.Point
	for y := range b.Height {
		for x := (b.Height - 1 - y) % 2; x < b.Width; x += 2 {
			if p := (snake.Point{X: x, Y: y}); !taken.Has(p) {
				starts = append(starts, p)
			}
		}
	}
	return s.dice.shuffle(starts)
}
