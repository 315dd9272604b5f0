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
	amongLevel := tally(entrants, slices.DeleteFunc(slices.Clone(matches), func(m Match) bool {
		return !m.Over || m.Bye || table[m.Sides[0]-1].Points() != table[m.Sides[1]-1].Points()
	}))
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
			s.GamesWon, s.GamesLost = s.GamesWon+m.Wins[side], s.GamesLost+m.Wins[1-side]
			switch {
			case !m.Over:
			case m.Winner == seed:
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
