package battlesnake

import (
	"fmt"
	"slices"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Points converts Coil's cells to the API's, on a board of that height. The result
// is never nil, because typed bots fail on null.
func Points(cells []snake.Point, height int) []Point {
	points := make([]Point, len(cells))
	for i, cell := range cells {
		points[i] = Point{cell.X, height - 1 - cell.Y}
	}
	return points
}

// Cells is the inverse of [Points].
func Cells(points []Point, height int) []snake.Point {
	cells := make([]snake.Point, len(points))
	for i, p := range points {
		cells[i] = snake.Point{X: p.X, Y: height - 1 - p.Y}
	}
	return cells
}

// NewBoard converts a board. Its snakes are named by their IDs.
func NewBoard(b rules.Board) Board {
	board := Board{
		Height: b.Height, Width: b.Width, Snakes: make([]Snake, 0, len(b.Snakes)),
		Food: Points(b.Food, b.Height), Hazards: Points(b.Hazards, b.Height),
	}
	for _, s := range b.Snakes {
		if s.Alive() {
			board.Snakes = append(board.Snakes, NewSnake(s, b.Height))
		}
	}
	return board
}

// NewSnake converts a snake, living or not, on a board of that height.
func NewSnake(s snake.Snake, height int) Snake {
	converted := Snake{ID: s.ID, Name: s.ID, Health: s.Health, Body: Points(s.Body, height), Length: len(s.Body)}
	if len(s.Body) > 0 {
		converted.Head = converted.Body[0]
	}
	return converted
}

// moveNames are in the order of snake.Directions.
var moveNames = []string{"up", "right", "down", "left"}

// MoveName returns the API's word for a direction. A relative move is read as by
// a snake that has not moved yet, so it is "up"; see [snake.Move.From].
func MoveName(m snake.Move) string { return moveNames[m.From(snake.Forward)-snake.North] }

// ParseMove takes only the API's four words, in lower case. Some engines also take "UP", and others do not.
func ParseMove(name string) (snake.Move, error) {
	if i := slices.Index(moveNames, name); i >= 0 {
		return snake.Directions()[i], nil
	}
	return snake.Forward, fmt.Errorf(`%.40q is not a move; expected "up", "down", "left" or "right"`, name)
}
