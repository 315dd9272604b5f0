package runner

import (
	"fmt"
	"math/rand/v2"

	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

// Format says who meets whom.
type Format int

// The formats. For two bots they are all the same.
const (
	OneBoard   Format = iota // all on one board
	RoundRobin               // each against each
	Gauntlet                 // the first against each other
	InField                  // the first two, each in turn against [Series.Field]
)

// Fixture is one game of a series.
type Fixture struct {
	Number  int   `json:"game"` // from 1
	Seed    int64 `json:"seed"`
	Bots    []int `json:"bots"` // by seat, as indexes into Series.Bots
	Opening int   `json:"opening,omitempty"`
}

// tables returns the sets of bots that share a board.
func (s *Series) tables() (tables [][]int) {
	if s.Format == InField {
		return [][]int{append([]int{0}, s.Field...), append([]int{1}, s.Field...)}
	}
	var all []int
	for a := range s.Bots {
		all = append(all, a)
		for b := a + 1; b < len(s.Bots) && (a == 0 || s.Format == RoundRobin); b++ {
			tables = append(tables, []int{a, b})
		}
	}
	if s.Format == OneBoard {
		return [][]int{all}
	}
	return tables
}

// fixture returns the game that n others come before. Games come in groups that
// share a table and a seed, and in which each bot has each seat once. A round gives
// every table one group, on the same seed. In a field, a round is one game for each of the two,
// from the same seat.
func (s *Series) fixture(tables [][]int, n int) Fixture {
	seats := len(tables[0])
	group, shift := n/seats, n%seats
	table, round := tables[group%len(tables)], group/len(tables)
	if s.Format == InField {
		table, round, shift = tables[n%2], n/2, n/2%seats
	}
	// Mixed, so that series with neighbouring seeds share no games. Fifteen digits survive a spreadsheet.
	seed := rand.NewPCG(uint64(s.Seed), uint64(round)*0x9e3779b97f4a7c15).Uint64() % 1e15
	f := Fixture{Number: n + 1, Seed: int64(seed), Bots: make([]int, seats)}
	if len(s.Openings) > 0 {
		f.Opening = round % len(s.Openings)
		if s.Format == InField {
			f.Opening = round / seats % len(s.Openings) // so that each gets every seat
		}
	}
	for seat := range f.Bots {
		f.Bots[seat] = table[(seat+shift)%seats]
	}
	return f
}

// Check reports what would keep the series from being played.
func (s *Series) Check() error {
	tables := s.tables()
	if round := len(tables) * len(tables[0]); len(tables) > 1 && s.Format != InField && s.Games > 0 && s.Games < round {
		return fmt.Errorf("%d games are too few: the %d pairings need %d to meet once", s.Games, len(tables), round)
	}
	for _, o := range s.Openings {
		if len(o.Board.Snakes) != len(tables[0]) {
			return fmt.Errorf("each game is between %d bots, but the number of living snakes in %s is %d", len(tables[0]), o.Name, len(o.Board.Snakes))
		}
	}
	_, err := s.newGame(s.fixture(tables, 0))
	return err
}

// Opening is a position that games start from.
type Opening struct {
	match.Setup
	Name  string
	Board rules.Board // with only the living snakes
	Turn  int
}
