// Package position judges boards that come from outside: whether a game could lead to one,
// which of its snakes are out, and which moves are fatal. It knows no file format.
package position

import (
	"fmt"

	"github.com/coil-arena/coil/rules"
)

const (
	// slack leaves room for a small board that somebody drew, with "length=50" for a long snake.
	slack = 1024
	// snailCells is the area of the largest board of snail_mode, whose hazards are the deepest.
	snailCells = 25 * 25
	// maxPoints, in all of a board's lists, is enough for the largest board to be full of food, snakes and hazards.
	maxPoints = 300_000
	// MaxText is the most bytes in a name, an ID or the like. Every turn that is sent or exported repeats them.
	MaxText = 1024
)

// CheckSize refuses a board that holds far more than any game puts on one of its size.
// Whatever draws, sends or plays a board pays for all that it holds.
func CheckSize(b rules.Board) error {
	area, parts := b.Width*b.Height, 0
	for i := range b.Snakes {
		s := &b.Snakes[i]
		if longest := max(len(s.ID), len(s.State.By), len(s.State.Cause)); longest > MaxText {
			return fmt.Errorf("snake %.60q has an ID or a cause of %d bytes, over the limit of %d", s.ID, longest, MaxText)
		}
		parts += max(len(s.Body), 1)
	}
	// A trail is as deep as its snake is long, and fades by a layer each turn.
	trails := min(area, snailCells) * min(area, snailCells) / 2
	for _, held := range []struct {
		what        string
		count, most int
	}{
		{"pieces of food", len(b.Food), area + slack},
		{"parts of snakes", parts, 8*area + slack}, // snakes start coiled, and those that are out keep their bodies
		{"layers of hazard", len(b.Hazards), 8*area + trails + slack},
		{"pieces of food, parts and hazards", len(b.Food) + parts + len(b.Hazards), maxPoints},
	} {
		if held.count > held.most {
			return fmt.Errorf("no game leads to this position: it has %d %s, and the limit on a %d×%d board is %d",
				held.count, held.what, b.Width, b.Height, held.most)
		}
	}
	return nil
}
