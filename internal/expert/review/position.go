package review

import (
	"hash/maphash"
	"slices"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// position is a board of the game, or one that could have followed it with no new food.
type position struct {
	ruleset *rules.Ruleset
	board   rules.Board
	turn    int
}

// line is turns, each with its moves by seat.
type line = [][]snake.Move

func (p position) after(moves []snake.Move) position {
	return position{p.ruleset, p.ruleset.Turn(p.board, moves), p.turn + 1}
}

func (p position) out(seat int) bool { return p.board.Snakes[seat].Eliminated() }

func (p position) over() bool { return p.ruleset.Over(p.board) }

func (p position) rivals(seat int) []int {
	return slices.DeleteFunc(record.Frame{Board: p.board}.Living(), func(other int) bool { return other == seat })
}

func (p position) nearestRivals(seat int) []int {
	distance := func(rival int) int {
		gap := func(a, b, side int) int {
			if d := max(a-b, b-a); !p.ruleset.Wrap || 2*d < side {
				return d
			}
			return side - max(a-b, b-a)
		}
		a, b := p.board.Snakes[seat].Body[0], p.board.Snakes[rival].Body[0]
		return gap(a.X, b.X, p.board.Width) + gap(a.Y, b.Y, p.board.Height)
	}
	return slices.SortedStableFunc(slices.Values(p.rivals(seat)), func(a, b int) int { return distance(a) - distance(b) })
}

// with returns the moves with one seat's replaced.
func with(moves []snake.Move, seat int, move snake.Move) []snake.Move {
	moves = slices.Clone(moves)
	moves[seat] = move
	return moves
}

// safeAlternatives returns the moves, other than the one played, that no rival's move can
// make fatal at once.
func (p position) safeAlternatives(seat int, played []snake.Move) []snake.Move {
	directions := snake.Directions()
	return slices.DeleteFunc(slices.Clone(directions[:]), func(move snake.Move) bool {
		moves := with(played, seat, move)
		if move == played[seat] || p.after(moves).out(seat) {
			return true
		}
		return slices.ContainsFunc(p.rivals(seat), func(rival int) bool {
			return slices.ContainsFunc(directions[:], func(reply snake.Move) bool { return p.after(with(moves, rival, reply)).out(seat) })
		})
	})
}

var hashSeed = maphash.MakeSeed()

func (p position) hash() uint64 {
	var h maphash.Hash
	h.SetSeed(hashSeed)
	add := func(tag int, cells []snake.Point) {
		maphash.WriteComparable(&h, [2]int{tag, len(cells)})
		for _, cell := range cells {
			maphash.WriteComparable(&h, cell)
		}
	}
	add(p.turn, p.board.Food)
	add(0, p.board.Hazards)
	for _, s := range p.board.Snakes {
		if s.Alive() {
			add(s.Health, s.Body)
		} else {
			add(0, nil)
		}
	}
	return h.Sum64()
}
