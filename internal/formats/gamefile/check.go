package gamefile

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// CheckBoard refuses a board that no game could be on. A head may be off it: that is how
// a snake looks on the turn that it hits the wall.
func CheckBoard(b rules.Board) error {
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
			return SnakeError(s, "is listed twice")
		case s.Eliminated():
		case len(s.Body) == 0:
			return SnakeError(s, "has no body")
		case offBoard(s.Body[1:]) != "":
			return SnakeError(s, "has a part %s", offBoard(s.Body[1:]))
		}
		seen[s.ID] = true
	}
	if where := offBoard(b.Food); where != "" {
		return fmt.Errorf("there is food %s", where)
	}
	return nil
}

// MarkPlainlyDead is for Coil's own formats, which say of any other snake whether it is out.
func MarkPlainlyDead(b rules.Board) {
	for i, s := range b.Snakes {
		if cause := position.PlainCause(b, s); cause != "" {
			b.Snakes[i].State.Cause = cause
		}
	}
}

// Settle checks a board, and has mark put out the snakes that evidently are.
func (f *File) Settle(b rules.Board, mark func(rules.Board)) error {
	if err := CheckBoard(b); err != nil {
		return err
	}
	listed := record.Frame{Board: b}.Living()
	mark(b)
	for _, seat := range listed {
		if s := b.Snakes[seat]; s.Eliminated() {
			f.Note("snake %.60q is listed, but is out (%s)", s.ID, s.State.Cause)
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
			f.Note("snake %.60q has health %d, which is over %d", s.ID, s.Health, snake.MaxHealth)
		}
		for i, part := range s.Body {
			if i > 0 && part == s.Body[i-1] {
				continue
			}
			directions := snake.Directions()
			if i > 0 && !slices.ContainsFunc(directions[:], func(d snake.Move) bool { return wrapped.Step(b, part, d) == s.Body[i-1] }) {
				f.Note("snake %.60q has a gap in its body", s.ID)
			}
			if owner, taken := owners[part]; taken {
				f.Note("snake %.60q lies on snake %.60q", s.ID, owner)
			}
			owners[part] = s.ID
		}
	}
}

// CheckSize refuses sides that the rules cannot play on.
func CheckSize(b rules.Board) error {
	if min(b.Width, b.Height) < 1 || max(b.Width, b.Height) > rules.MaxSide {
		return fmt.Errorf("the board is %d×%d, but each side must be from 1 to %d", b.Width, b.Height, rules.MaxSide)
	}
	return nil
}

// SnakeError is about one snake, and is put at the line that names it.
func SnakeError(s snake.Snake, format string, args ...any) error {
	return jsonscan.Near(strconv.Quote(s.ID), fmt.Errorf("snake %.60q %s", s.ID, fmt.Sprintf(format, args...)))
}
