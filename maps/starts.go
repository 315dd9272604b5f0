package maps

import (
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/board/cells"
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
	if n == 0 {
		return nil, nil
	}
	if err := s.plan.checkStarts(b, n); err != nil {
		return nil, err
	}
	switch drawn := s.plan.layout; {
	case fresh && drawn.dealt:
		return s.dealRoundQuadrants(b, drawn.marked("S")), nil
	case fresh && drawn.rows != nil:
		return slices.Concat(s.dice.shuffle(drawn.marked("SB")), s.dice.shuffle(drawn.marked("T")), s.dice.shuffle(drawn.marked("U"))), nil
	case fresh && n <= 8 && squareOfAtLeast(b, 7):
		return s.edgeStarts(b), nil
	case fresh && squareOfAtLeast(b, 11):
		return s.dealRoundQuadrants(b, mirroredStarts(b)), nil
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

// mirroredStarts are four points in one quadrant, and their mirror images in the others.
func mirroredStarts(b rules.Board) []snake.Point {
	outer := b.Width / 2 / 3
	inner := b.Width/2 - outer
	lines := []int{outer, inner, b.Width - 1 - inner, b.Width - 1 - outer}
	var starts []snake.Point
	for _, y := range lines {
		for _, x := range lines {
			starts = append(starts, snake.Point{X: x, Y: y})
		}
	}
	return starts
}

// dealRoundQuadrants takes a random start from each quadrant in turn. They must
// all have the same number.
func (s *State) dealRoundQuadrants(b rules.Board, points []snake.Point) []snake.Point {
	starts := make([]snake.Point, len(points))
	first := s.dice.roll(4)
	var dealt [4]int
	for _, p := range s.dice.shuffle(points) {
		quadrant := 2*p.X/b.Width + 2*(2*p.Y/b.Height)
		starts[4*dealt[quadrant]+(first+quadrant)%4] = p
		dealt[quadrant]++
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
