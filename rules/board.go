// Package rules plays one turn of snake on a board, under one of seven
// rulesets, and draws boards as text.
//
// It is written to be read. It has no chance in it: where food and hazards
// appear is the job of package maps. No function changes its input.
package rules

import "github.com/coil-arena/coil/snake"

// MaxSide is the greatest width or height of a board.
const MaxSide = 255

// Board is one position. Copies share their slices, so treat those as read-only.
type Board struct {
	Width, Height int
	// Snakes are in seat order. An eliminated snake keeps its seat and its
	// last body, but is no obstacle.
	Snakes []snake.Snake
	Food   []snake.Point
	// Hazards stack: a cell is listed once for each layer.
	Hazards []snake.Point
}

// Contains reports whether p is on the board.
func (b Board) Contains(p snake.Point) bool {
	return 0 <= p.X && p.X < b.Width && 0 <= p.Y && p.Y < b.Height
}

// wrap brings a point that is one step off the board in at the opposite edge.
func (b Board) wrap(p snake.Point) snake.Point {
	return snake.Point{X: wrapAxis(p.X, b.Width), Y: wrapAxis(p.Y, b.Height)}
}

func wrapAxis(v, size int) int {
	switch {
	case v < 0:
		return size - 1
	case v >= size:
		return 0
	}
	return v
}

// inPlay reports whether a snake takes part in a turn. It reads the fields
// itself, because Snake's methods copy the whole snake, which shows in profiles.
func inPlay(s *snake.Snake) bool { return s.State.Cause == "" && len(s.Body) > 0 }
