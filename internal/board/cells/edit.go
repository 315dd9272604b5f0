package cells

import "github.com/coil-arena/coil/snake"

// Edit turns one list of cells into another: it drops some indexes, which ascend, and
// appends to what is left.
type Edit struct {
	Dropped []int32
	Added   []snake.Point
}

// EditOf returns the edit from one list to another.
func EditOf(from, to []snake.Point) Edit {
	var e Edit
	e.Reset(from, to)
	return e
}

// Reset is [EditOf] in the memory that the edit has already.
func (e *Edit) Reset(from, to []snake.Point) {
	e.Dropped = e.Dropped[:0]
	for i, p := range from {
		if len(to) > 0 && to[0] == p {
			to = to[1:]
		} else {
			e.Dropped = append(e.Dropped, int32(i))
		}
	}
	e.Added = append(e.Added[:0], to...) // a copy, so that it does not keep the whole list alive
}

// Apply leaves its argument as it was.
func (e Edit) Apply(from []snake.Point) []snake.Point {
	if len(e.Dropped)+len(e.Added) == 0 {
		return from
	}
	to := make([]snake.Point, 0, len(from)-len(e.Dropped)+len(e.Added))
	next := 0
	for _, i := range e.Dropped {
		to, next = append(to, from[next:i]...), int(i)+1
	}
	return append(append(to, from[next:]...), e.Added...)
}
