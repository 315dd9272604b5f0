package bot

import "github.com/coil-arena/coil/snake"

// field is a position laid out for looking up cells.
type field struct {
	*Position
	food    bitset
	blocked bitset  // after one move
	layers  []int32 // of hazards, by cell; nil if there are none
	spare   []uint64
}

// fieldSets is how many bitsets a move needs at most.
const fieldSets = 15

// scratch is memory for them, enough for 11×11, that a caller keeps on its stack.
type scratch [2 * fieldSets]uint64

func newField(p *Position, memory *scratch) field {
	b := &p.Board
	f := field{Position: p, spare: memory[:]}
	if words := f.words(); words*fieldSets > len(f.spare) {
		f.spare = make([]uint64, words*fieldSets)
	}
	f.food, f.spare = f.spare[:f.words()], f.spare[f.words():]
	f.blocked, f.spare = f.spare[:f.words()], f.spare[f.words():]
	for _, at := range b.Food {
		if f.contains(at) {
			f.food.add(f.cell(at))
		}
	}
	if len(b.Hazards) > 0 {
		f.layers = make([]int32, b.Width*b.Height)
	}
	for _, at := range b.Hazards {
		if f.contains(at) {
			f.layers[f.cell(at)]++
		}
	}
	for seat := range b.Snakes {
		if s := &b.Snakes[seat]; onBoard(b, s) {
			for _, part := range s.Body {
				if f.contains(part) {
					f.blocked.add(f.cell(part))
				}
			}
		}
	}
	f.release(f.blocked, 1)
	return f
}

func (f *field) words() int { return (f.Board.Width*f.Board.Height + 63) / 64 }

func (f *field) cell(p snake.Point) int { return p.Y*f.Board.Width + p.X }

func (f *field) contains(p snake.Point) bool {
	return uint(p.X) < uint(f.Board.Width) && uint(p.Y) < uint(f.Board.Height)
}

// release removes from a set the cells that tails leave on that move from now.
func (f *field) release(blocked bitset, move int) {
	if f.Ruleset.Constrictor {
		return
	}
	for seat := range f.Board.Snakes {
		s := &f.Board.Snakes[seat]
		if !onBoard(&f.Board, s) {
			continue
		}
		i := len(s.Body) - move
		// In classic, a rival that eats keeps its tail where it is.
		if f.Ruleset.Classic && seat != f.Seat && f.nextToFood(s.Body[0]) {
			i++
		}
		if 0 <= i && i < len(s.Body) && (i == 0 || s.Body[i] != s.Body[i-1]) && f.contains(s.Body[i]) {
			blocked.remove(f.cell(s.Body[i]))
		}
	}
}

func (f *field) nextToFood(p snake.Point) bool {
	for _, direction := range snake.Directions() {
		if next := f.step(p, direction); f.contains(next) && f.food.has(f.cell(next)) {
			return true
		}
	}
	return false
}

func (f *field) step(p snake.Point, direction snake.Move) snake.Point {
	if f.Ruleset.Wrap {
		return f.Ruleset.Step(f.Board, p, direction)
	}
	return p.Step(direction)
}

// open reports whether a head could be on p after one move.
func (f *field) open(p snake.Point) bool { return f.contains(p) && !f.blocked.has(f.cell(p)) }

// damage is the health that entering p would cost beyond hunger.
func (f *field) damage(p snake.Point) int {
	if f.layers == nil || f.food.has(f.cell(p)) {
		return 0
	}
	return int(f.layers[f.cell(p)]) * f.Ruleset.HazardDamage
}

// fatal reports whether hunger and hazards would end a snake that enters p.
func (f *field) fatal(s *snake.Snake, p snake.Point) bool {
	health := s.Health - f.damage(p)
	if !f.Ruleset.Classic {
		health--
	}
	return health <= 0 && !f.food.has(f.cell(p))
}
