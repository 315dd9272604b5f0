// Package crowdbot steers a snake by what lies near its head, in a time that does not depend
// on the board's size. It is for crowds: the arena's bots, and the players of a load test.
package crowdbot

import (
	"math"
	"slices"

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
	// known is for how many turns it could be foreseen that a snake would be on a cell.
	known    []uint8
	reaction uint8 // of the snake that is being steered
}

// Clear empties the field, and makes it a rectangle from that top left corner.
func (f *Field) Clear(corner snake.Point, width, height int) {
	f.corner, f.width, f.height = corner, width, height
	f.cells = append(f.cells[:0], make([]content, width*height)...)
	f.known = append(f.known[:0], make([]uint8, width*height)...)
}

// AddFood puts food on some cells.
func (f *Field) AddFood(cells []snake.Point) { f.put(cells, food) }

// AddSnake puts a body, head first, on the field.
func (f *Field) AddSnake(parts []snake.Point) { f.AddMover(parts, 1) }

// AddMover is AddSnake for one that goes so many cells a turn. What goes straight on at the usual
// pace is foreseen. What follows a turn or a boost is news, which a slow snake has yet to notice.
func (f *Field) AddMover(parts []snake.Point, pace int) {
	f.put(parts, body)
	f.put(parts[:1], head)
	known := math.MaxUint8
	for i, v := range slices.Backward(parts) {
		if pace > 1 || i+2 < len(parts) && v.X != parts[i+2].X && v.Y != parts[i+2].Y {
			known = min(i/pace, math.MaxUint8)
		}
		if cell, ok := f.index(v); ok {
			f.known[cell] = uint8(known)
		}
	}
}

// Driver is how a snake is steered.
type Driver struct {
	// Sight is how many steps away it sees food.
	Sight int
	// Reaction is how many turns it takes to notice that a rival has not gone straight on.
	Reaction uint8
	// Bold goes for the way ahead of a head that is near, and not for food.
	Bold bool
}

// Drive is Steer for a driver with a reaction time.
func (f *Field) Drive(s snake.Snake, d Driver) snake.Move {
	// It knows its own body. These are the only parts that can be news.
	own := s.Body[:min(len(s.Body), 2*int(d.Reaction)+2)]
	was := make([]uint8, 0, 16)
	for _, p := range own {
		i, _ := f.index(p)
		was, f.known[i] = append(was, f.known[i]), math.MaxUint8
	}
	f.reaction = d.Reaction
	heading, _ := s.Heading()
	goal, seen := f.nearest(food, s.Body[0], d.Sight)
	if d.Bold {
		if prey, near := f.nearest(head, s.Body[0], d.Sight); near {
			goal, seen = f.aheadOf(prey), true
		}
	}
	move := f.steer(s.Body[0], heading, goal, seen)
	f.reaction = 0
	for part, p := range own {
		i, _ := f.index(p)
		f.known[i] = was[part]
	}
	return move
}

// aheadOf guesses a head's way from a part that is next to it.
func (f *Field) aheadOf(p snake.Point) snake.Point {
	for _, way := range snake.Directions() {
		if neck := p.Step(way); f.at(neck) == body {
			return snake.Point{X: p.X + 3*(p.X-neck.X), Y: p.Y + 3*(p.Y-neck.Y)}
		}
	}
	return p
}

// seen returns what the snake that is being steered believes to be on a cell.
func (f *Field) seen(i int) content {
	what := f.cells[i]
	if (what == body || what == head) && f.known[i] < f.reaction {
		return empty
	}
	return what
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
		return f.seen(i)
	}
	return body
}

// Steer returns the way for a head to go, to food that is at most sight steps away. It turns
// only for a reason, as a person does.
func (f *Field) Steer(from snake.Point, heading snake.Move, sight int) snake.Move {
	meal, seen := f.nearest(food, from, sight)
	return f.steer(from, heading, meal, seen)
}

func (f *Field) steer(from snake.Point, heading snake.Move, goal snake.Point, seen bool) snake.Move {
	ways := [3]snake.Move{heading, snake.Left.From(heading), snake.Right.From(heading)}
	if (from.X+from.Y)%2 == 0 {
		ways[1], ways[2] = ways[2], ways[1]
	}
	if seen {
		for i, way := range ways {
			if distance(from.Step(way), goal) < distance(from, goal) {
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

func (f *Field) nearest(what content, from snake.Point, sight int) (snake.Point, bool) {
	for steps := 1; steps <= sight; steps++ {
		for i := range steps {
			for _, d := range [...]snake.Point{{X: i, Y: i - steps}, {X: steps - i, Y: i}, {X: -i, Y: steps - i}, {X: i - steps, Y: -i}} {
				if p := (snake.Point{X: from.X + d.X, Y: from.Y + d.Y}); f.at(p) == what {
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
		if i, ok := f.index(p); ok && f.seen(i) <= food {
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
