package maps

import (
	"slices"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

// Buffer is memory for the food that [State.AdvanceInto] lays. The zero value is ready.
type Buffer struct {
	food  []snake.Point
	taken cells.Set
}

// copyOf returns the food with room for n more. It allocates if the buffer is nil.
func (m *Buffer) copyOf(food []snake.Point, n int) []snake.Point {
	size := len(food) + n
	if m == nil {
		return append(make([]snake.Point, 0, size), food...)
	}
	m.food = slices.Grow(m.food[:0], size)
	return append(m.food[:0:size], food...)
}
