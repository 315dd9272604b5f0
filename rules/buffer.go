package rules

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// Buffer is memory for one board that [Ruleset.TurnInto] returns. A search keeps one for each
// depth, and a running game two in turn. The zero value is ready.
type Buffer struct {
	snakes []snake.Snake
	points []snake.Point
	cells  []uint16
	spots  []spot
}

// take returns a copy of the snakes, and room for so many points.
func (m *Buffer) take(from []snake.Snake, points int) ([]snake.Snake, []snake.Point) {
	m.snakes, m.points = append(m.snakes[:0], from...), resized(m.points, points)
	// The body of a snake that is out may lie in another buffer, which is about to be used again.
	for i := range m.snakes {
		if s := &m.snakes[i]; !inPlay(s) && len(s.Body) > 0 {
			m.points = append(m.points, s.Body...)
			s.Body = m.points[len(m.points)-len(s.Body):]
		}
	}
	return m.snakes, m.points[:points]
}

func (m *Buffer) grid(area, seats int) ([]uint16, []spot) {
	if m == nil {
		return make([]uint16, area), make([]spot, seats)
	}
	m.cells, m.spots = resized(m.cells, area), resized(m.spots, seats)
	clear(m.cells)
	return m.cells, m.spots
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }
