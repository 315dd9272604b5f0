// Package crowdbot steers a snake by what lies near its head, in a time that does not depend
// on the board's size. It is for crowds: the arena's bots, and the players of a load test.
package crowdbot

import (
	"github.com/coil-arena/coil/snake"
)

// A pocket with fewer free cells than this is a dead end.
const roomy = 20

type content uint8

const (
	empty content = iota
	food
	body
	head
	visited content = 1 << 7
)

// Field is what is where on a board. Points that are off it count as obstacles.
type Field struct {
	corner        snake.Point
	width, height int
	cells         []content
}

// Clear empties the field, and makes it a rectangle from that top left corner.
func (f *Field) Clear(corner snake.Point, width, height int) {
	f.corner, f.width, f.height = corner, width, height
	f.cells = append(f.cells[:0], make([]content, width*height)...)
}

// AddFood puts food on some cells.
func (f *Field) AddFood(cells []snake.Point) { f.put(cells, food) }

// AddSnake puts a body, head first, on the field.
func (f *Field) AddSnake(parts []snake.Point) {
	f.put(parts, body)
	f.put(parts[:1], head)
}

func (f *Field) put(points []snake.Point, what content) {
	for _, p := range points {
		if i, ok := f.index(p); ok {
			f.cells[i] = what
		}
	}
}

func (f *Field) index(p snake.Point) (int, bool) {
	x, y := p.X-f.corner.X, p.Y-f.corner.Y
	return y*f.width + x, uint(x) < uint(f.width) && uint(y) < uint(f.height)
}

func (f *Field) at(p snake.Point) content {
	if i, ok := f.index(p); ok {
		return f.cells[i]
	}
	return body
}

// Steer returns the way for a head to go, to food that is at most sight steps away. It turns
// only for a reason, as a person does.
func (f *Field) Steer(from snake.Point, heading snake.Move, sight int) snake.Move {
	ways := [3]snake.Move{heading, snake.Left.From(heading), snake.Right.From(heading)}
	if (from.X+from.Y)%2 == 0 {
		ways[1], ways[2] = ways[2], ways[1]
	}
	if meal, seen := f.nearestFood(from, sight); seen {
		for i, way := range ways {
			if distance(from.Step(way), meal) < distance(from, meal) {
				copy(ways[1:], ways[:i])
				ways[0] = way
				break
			}
		}
	}
	best, mostRoom := heading, 0
	for _, way := range ways {
		room := 2 * f.roomAt(from.Step(way))
		if room > 0 && f.contested(from.Step(way), from) {
			room--
		}
		if room == 2*roomy {
			return way
		}
		if room > mostRoom {
			best, mostRoom = way, room
		}
	}
	return best
}

func distance(a, b snake.Point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

func (f *Field) nearestFood(from snake.Point, sight int) (snake.Point, bool) {
	for steps := 1; steps <= sight; steps++ {
		for i := range steps {
			for _, d := range [...]snake.Point{{X: i, Y: i - steps}, {X: steps - i, Y: i}, {X: -i, Y: steps - i}, {X: i - steps, Y: -i}} {
				if p := (snake.Point{X: from.X + d.X, Y: from.Y + d.Y}); f.at(p) == food {
					return p, true
				}
			}
		}
	}
	return from, false
}

// contested reports whether a head other than one's own is next to a cell.
func (f *Field) contested(cell, own snake.Point) bool {
	for _, way := range snake.Directions() {
		if p := cell.Step(way); p != own && f.at(p) == head {
			return true
		}
	}
	return false
}

// roomAt counts the free cells that can be reached from one, up to roomy.
func (f *Field) roomAt(start snake.Point) int {
	found := make([]snake.Point, 0, roomy+3)
	visit := func(p snake.Point) {
		if i, ok := f.index(p); ok && f.cells[i] <= food {
			f.cells[i] |= visited
			found = append(found, p)
		}
	}
	visit(start)
	for next := 0; next < len(found) && len(found) < roomy; next++ {
		for _, way := range snake.Directions() {
			visit(found[next].Step(way))
		}
	}
	for _, p := range found {
		i, _ := f.index(p)
		f.cells[i] &^= visited
	}
	return min(len(found), roomy)
}
