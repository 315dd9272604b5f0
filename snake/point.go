package snake

import "fmt"

// Point is a cell. (0,0) is the top left, and y grows downward.
type Point struct{ X, Y int }

// Step returns the neighbour of p in an absolute direction.
// A point has no heading, so any other move leaves it where it is.
func (p Point) Step(m Move) Point {
	switch m {
	case North:
		p.Y--
	case East:
		p.X++
	case South:
		p.Y++
	case West:
		p.X--
	}
	return p
}

// String returns the point as "(x,y)".
func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }
