package bracket

import (
	"cmp"
	"slices"
)

// Standing is how an entrant has done.
type Standing struct {
	Place, Seed      int
	Won, Drawn, Lost int // matches, without byes
	GamesWon         int
	GamesLost        int
	outIn            int // a round of an elimination
}

// Points gives one for a match won, and a half for one drawn.
func (s Standing) Points() float64 { return float64(s.Won) + float64(s.Drawn)/2 }

// Table returns the entrants, the best first. In an elimination, those who went out in the
// same round share a place. A round robin goes by points, then by points among those who are
// level, then by games won less games lost, and last by seed.
func (t Terms) Table(entrants int, matches []Match) []Standing {
	table := tally(entrants, matches)
	amongLevel := tallyAmongLevel(table, matches)
	order := func(a, b Standing) int {
		if t.Format == Elimination {
			return cmp.Compare(b.outIn, a.outIn)
		}
		return cmp.Or(
			cmp.Compare(b.Points(), a.Points()),
			cmp.Compare(amongLevel[b.Seed-1].Points(), amongLevel[a.Seed-1].Points()),
			cmp.Compare(b.GamesWon-b.GamesLost, a.GamesWon-a.GamesLost),
			cmp.Compare(a.Seed, b.Seed))
	}
	slices.SortStableFunc(table, order)
	for i := range table {
		if table[i].Place = i + 1; i > 0 && order(table[i-1], table[i]) == 0 {
			table[i].Place = table[i-1].Place
		}
	}
	return table
}

// TieBreak is what parts two entrants of a round robin who are level on points.
type TieBreak string

// The tie-breaks, in the order in which they are tried.
const (
	ByMatchesBetween TieBreak = "between"
	ByGames          TieBreak = "games"
	BySeed           TieBreak = "seed"
)

// TieBreak says what put the first of the table ahead of the second, or "" if it needed none.
func (t Terms) TieBreak(entrants int, matches []Match) TieBreak {
	table := t.Table(entrants, matches)
	if t.Format != RoundRobin || len(table) < 2 || table[0].Points() != table[1].Points() {
		return ""
	}
	a, b, amongLevel := table[0], table[1], tallyAmongLevel(tally(entrants, matches), matches)
	switch {
	case amongLevel[a.Seed-1].Points() != amongLevel[b.Seed-1].Points():
		return ByMatchesBetween
	case a.GamesWon-a.GamesLost != b.GamesWon-b.GamesLost:
		return ByGames
	}
	return BySeed
}

// tallyAmongLevel counts only the matches between those who are level in a tally.
func tallyAmongLevel(bySeed []Standing, matches []Match) []Standing {
	return tally(len(bySeed), slices.DeleteFunc(slices.Clone(matches), func(m Match) bool {
		return !m.Over || m.Bye || bySeed[m.Sides[0]-1].Points() != bySeed[m.Sides[1]-1].Points()
	}))
}

// tally returns the standings in the order of the seeds.
func tally(entrants int, matches []Match) []Standing {
	table := make([]Standing, entrants)
	for i := range table {
		table[i] = Standing{Seed: i + 1, outIn: len(matches) + 1}
	}
	for _, m := range matches {
		if m.Games() == 0 {
			continue
		}
		for side, seed := range m.Sides {
			s := &table[seed-1]
			s.GamesWon, s.GamesLost = s.GamesWon+m.Wins[side], s.GamesLost+m.Games()-m.Draws-m.Wins[side]-m.satOut[seed]
			switch {
			case !m.Over:
			case m.Winner == seed || slices.Contains(m.Through, seed):
				s.Won++
			case m.Winner == Nobody:
				s.Drawn++
			default:
				s.Lost, s.outIn = s.Lost+1, m.Round
			}
		}
	}
	return table
}
