package bot

import (
	"math"

	"github.com/coil-arena/coil/snake"
)

// field is a position laid out for looking up cells.
type field struct {
	*Position
	cells []cell
}

type cell struct {
	opensIn int32 // moves until the body on this cell has left it
	hazards int16
	food    bool
	visit   uint8 // the last exploration that reached it
}

func newField(p *Position) field {
	b := &p.Board
	f := field{Position: p, cells: make([]cell, b.Width*b.Height)}
	for _, at := range b.Food {
		if b.Contains(at) {
			f.at(at).food = true
		}
	}
	for _, at := range b.Hazards {
		if b.Contains(at) {
			f.at(at).hazards++
		}
	}
	for seat := range b.Snakes {
		if s := &b.Snakes[seat]; onBoard(b, s) {
			f.addBody(s.Body, seat != p.Seat && p.Ruleset.Classic && f.nextToFood(s.Body[0]))
		}
	}
	return f
}

func (f *field) addBody(body []snake.Point, tailMayStay bool) {
	length := len(body)
	if tailMayStay {
		length++
	}
	for i, part := range body {
		opensIn := int32(length - i)
		if f.Ruleset.Constrictor {
			opensIn = math.MaxInt32
		}
		if f.Board.Contains(part) {
			c := f.at(part)
			c.opensIn = max(c.opensIn, opensIn)
		}
	}
}

func (f *field) nextToFood(p snake.Point) bool {
	for _, direction := range snake.Directions() {
		if next := f.step(p, direction); f.Board.Contains(next) && f.at(next).food {
			return true
		}
	}
	return false
}

func (f *field) at(p snake.Point) *cell { return &f.cells[p.Y*f.Board.Width+p.X] }

func (f *field) step(p snake.Point, direction snake.Move) snake.Point {
	if f.Ruleset.Wrap {
		return f.Ruleset.Step(f.Board, p, direction)
	}
	return p.Step(direction)
}

// open reports whether a head could be on p after that many moves.
func (f *field) open(p snake.Point, moves int) bool {
	return f.Board.Contains(p) && int(f.at(p).opensIn) <= moves
}

// damage is the health that entering p would cost beyond hunger.
func (f *field) damage(p snake.Point) int {
	if c := f.at(p); !c.food {
		return int(c.hazards) * f.Ruleset.HazardDamage
	}
	return 0
}

// fatal reports whether hunger and hazards would end a snake that enters p.
func (f *field) fatal(s *snake.Snake, p snake.Point) bool {
	health := s.Health - f.damage(p)
	if !f.Ruleset.Classic {
		health--
	}
	return health <= 0 && !f.at(p).food
}
