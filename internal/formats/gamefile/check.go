package gamefile

import (
	"fmt"
	"slices"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// check refuses a board that no game could be on. A head may be off it: that is how
// a snake looks on the turn that it hits the wall.
func check(b rules.Board) error {
	offBoard := func(cells []snake.Point) string {
		i := slices.IndexFunc(cells, func(p snake.Point) bool { return !b.Contains(p) })
		if i < 0 {
			return ""
		}
		p := battlesnake.Points(cells[i:i+1], b.Height)[0]
		return fmt.Sprintf("at (%d,%d), off the %d×%d board", p.X, p.Y, b.Width, b.Height)
	}
	seen := make(map[string]bool, len(b.Snakes))
	for _, s := range b.Snakes {
		switch {
		case seen[s.ID]:
			return snakeError(s, "is listed twice")
		case s.Eliminated():
		case len(s.Body) == 0:
			return snakeError(s, "has no body")
		case offBoard(s.Body[1:]) != "":
			return snakeError(s, "has a part %s", offBoard(s.Body[1:]))
		}
		seen[s.ID] = true
	}
	if where := offBoard(b.Food); where != "" {
		return fmt.Errorf("there is food %s", where)
	}
	return nil
}

// markPlainlyDead is for Coil's own formats, which say of any other snake whether it is out.
func markPlainlyDead(b rules.Board) {
	for i, s := range b.Snakes {
		if cause := position.PlainCause(b, s); cause != "" {
			b.Snakes[i].State.Cause = cause
		}
	}
}

// settle checks a board, and has mark put out the snakes that evidently are.
func (f *File) settle(b rules.Board, mark func(rules.Board)) error {
	if err := check(b); err != nil {
		return err
	}
	listed := record.Frame{Board: b}.Living()
	mark(b)
	for _, seat := range listed {
		if s := b.Snakes[seat]; s.Eliminated() {
			f.note("snake %.60q is listed, but is out (%s)", s.ID, s.State.Cause)
		}
	}
	if f.Record == nil {
		f.noteOddSnakes(b)
	}
	return nil
}

// noteOddSnakes points out what no game leads to, but a bot can still be asked about.
func (f *File) noteOddSnakes(b rules.Board) {
	wrapped, owners := rules.Ruleset{Wrap: true}, map[snake.Point]string{}
	for _, s := range b.Snakes {
		if s.Eliminated() {
			continue
		}
		if s.Health > snake.MaxHealth {
			f.note("snake %.60q has health %d, which is over %d", s.ID, s.Health, snake.MaxHealth)
		}
		for i, part := range s.Body {
			if i > 0 && part == s.Body[i-1] {
				continue
			}
			directions := snake.Directions()
			if i > 0 && !slices.ContainsFunc(directions[:], func(d snake.Move) bool { return wrapped.Step(b, part, d) == s.Body[i-1] }) {
				f.note("snake %.60q has a gap in its body", s.ID)
			}
			if owner, taken := owners[part]; taken {
				f.note("snake %.60q lies on snake %.60q", s.ID, owner)
			}
			owners[part] = s.ID
		}
	}
}
