// Package puzzles is the positions in which a player traps a rival in a few moves, with their
// best defence and a player's rating. tools/puzzles mines them.
package puzzles

import (
	_ "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Puzzle is a duel in which the first snake has one move that wins within so many.
type Puzzle struct {
	// ID is stored with results. It follows from the board.
	ID            string
	Moves, Rating int
	Board         rules.Board
}

// Each section is a text board, and is named by its ID, its moves and its rating.
//
//go:embed puzzles.txtar
var stored []byte

// All returns them, the easiest first. Do not change them.
var All = sync.OnceValue(func() (all []Puzzle) {
	for _, section := range txtar.Parse(stored).Files {
		var p Puzzle
		_, err := fmt.Sscan(section.Name, &p.ID, &p.Moves, &p.Rating)
		if err == nil {
			p.Board, err = rules.ParseBoard(string(section.Data))
		}
		if err != nil {
			panic(fmt.Sprintf("puzzle %s: %v", section.Name, err)) // the package's test would meet it
		}
		all = append(all, p)
	}
	return all
})

// Find returns the one with an ID.
func Find(id string) (Puzzle, bool) {
	i := slices.IndexFunc(All(), func(p Puzzle) bool { return p.ID == id })
	if i < 0 {
		return Puzzle{}, false
	}
	return All()[i], true
}

// Status is how a try stands.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	Solved  Status = "solved"
	Wrong   Status = "wrong"
)

// Play returns the board after each move and its best defence. It stops at a wrong move, or at the win.
func (p Puzzle) Play(moves []snake.Move) (boards []rules.Board, _ Status) {
	b := p.Board
	for i, move := range moves {
		left := p.Moves - i
		right := Wins(b, move, left)
		b = Defend(b, move, left)
		switch boards = append(boards, b); {
		case !right:
			return boards, Wrong
		case b.Snakes[1].Eliminated():
			return boards, Solved
		}
	}
	return boards, Playing
}

// Finish adds to some right moves those that win soonest from there.
func (p Puzzle) Finish(moves []snake.Move) []snake.Move {
	b := p.Board
	for i := 0; b.Snakes[1].Alive(); i++ {
		if i == len(moves) {
			moves = append(slices.Clip(moves), Quickest(b, p.Moves-i))
		}
		b = Defend(b, moves[i], p.Moves-i)
	}
	return moves
}

// FirstRating is a new player's.
const FirstRating = 800

// Rate returns a player's rating after a first try at a puzzle, by Elo's formula. It moves less the more they have tried.
func (p Puzzle) Rate(rating, tried int, solved bool) int {
	const leastRating = 100
	surprise := -1 / (1 + math.Pow(10, float64(p.Rating-rating)/400))
	if solved {
		surprise++
	}
	return max(rating+int(math.Round(surprise*float64(max(120-8*tried, 32)))), leastRating)
}

// Next returns one of the few nearest to a little below a rating, so that most are solved. Those
// that have been tried come last.
func Next(rating int, tried map[string]bool) Puzzle {
	const few, kindness = 5, 100
	gap := func(p Puzzle) int {
		gap := max(p.Rating-rating+kindness, rating-kindness-p.Rating)
		if _, was := tried[p.ID]; was {
			return gap + math.MaxInt16
		}
		return gap
	}
	nearest := slices.SortedFunc(slices.Values(All()), func(a, b Puzzle) int { return gap(a) - gap(b) })
	return nearest[rand.IntN(min(few, max(len(nearest)-len(tried), 1)))]
}
