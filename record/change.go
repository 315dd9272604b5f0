package record

import (
	"slices"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

// change turns one frame into the next, exactly, the order of its lists included.
// It is small for an ordinary turn, and can still say anything: a maze that moves
// a snake, or a file that was edited by hand.
type change struct {
	snakes        []snakeChange // of the seats that changed
	food, hazards cells.Edit
	props         *game.Props
}

// snakeChange gives a body as a head, then the first parts of the old body, then a tail.
type snakeChange struct {
	seat, health, kept int
	head, tail         []snake.Point
	state              snake.State
	about              Seat
}

func between(from, to Frame) change {
	c := change{props: to.Props, food: cells.EditOf(from.Board.Food, to.Board.Food), hazards: cells.EditOf(from.Board.Hazards, to.Board.Hazards)}
	for seat, now := range to.Board.Snakes {
		was := from.Board.Snakes[seat]
		if was.State == now.State && was.Health == now.Health && from.Seats[seat] == to.Seats[seat] && sameBody(was.Body, now.Body) {
			continue
		}
		head, rest := now.Body[:min(len(now.Body), 1)], now.Body[min(len(now.Body), 1):]
		kept := 0
		for kept < min(len(rest), len(was.Body)) && rest[kept] == was.Body[kept] {
			kept++
		}
		c.snakes = append(c.snakes, snakeChange{
			seat: seat, health: now.Health, state: now.State, about: to.Seats[seat],
			head: detach(head), kept: kept, tail: detach(rest[kept:]),
		})
	}
	return c
}

// sameBody is instant for a snake that is out, whose frames all share one body.
func sameBody(a, b []snake.Point) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// detach copies a part of a list, so that it does not keep the whole alive.
func detach(points []snake.Point) []snake.Point { return append([]snake.Point(nil), points...) }

func (c change) apply(f Frame) Frame {
	f.Turn, f.Props = f.Turn+1, c.props
	f.Board.Food, f.Board.Hazards = c.food.Apply(f.Board.Food), c.hazards.Apply(f.Board.Hazards)
	f.Board.Snakes, f.Seats = slices.Clone(f.Board.Snakes), slices.Clone(f.Seats)
	for _, sc := range c.snakes {
		s := &f.Board.Snakes[sc.seat]
		s.Health, s.State, s.Body = sc.health, sc.state, slices.Concat(sc.head, s.Body[:sc.kept], sc.tail)
		f.Seats[sc.seat] = sc.about
	}
	return f
}
