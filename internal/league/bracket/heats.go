package bracket

import (
	"cmp"
	"slices"
)

// qualifiers is how many go on from a heat. One wins the final.
const qualifiers = 2

// heats deals those who are left into the fewest heats, back and forth, so that the best are kept apart.
func (t Terms) heats(entrants int, results Results) (matches []Match) {
	left := make([]int, entrants)
	for i := range left {
		left[i] = i + 1
	}
	for round := 1; len(left) > 1; round++ {
		groups := make([][]int, (len(left)+t.Seats-1)/t.Seats)
		for i, seed := range left {
			group := i % len(groups)
			if i/len(groups)%2 == 1 {
				group = len(groups) - 1 - group
			}
			groups[group] = append(groups[group], seed)
		}
		places := min(qualifiers, len(groups))
		left = make([]int, places*len(groups))
		for i, sides := range groups {
			m := newMatch(len(matches)+1, round, sides...)
			if m.Ready() {
				t.settleHeat(&m, places, results[m.Number])
			}
			for place, seed := range m.Through {
				left[place*len(groups)+i] = seed
			}
			matches = append(matches, m)
		}
	}
	return matches
}

// settleHeat sends on whoever has won most of BestOf games. The others play on without them.
func (t Terms) settleHeat(m *Match, places int, winners []int) {
	if len(m.Sides) <= places {
		m.Over, m.Bye, m.Through, m.Winner = true, true, m.Sides, m.Sides[0]
		return
	}
	m.satOut = map[int]int{}
	for _, winner := range winners {
		if side := slices.Index(m.Sides, winner); side >= 0 {
			for _, seed := range m.Through {
				m.satOut[seed]++
			}
			if m.Wins[side]++; m.Wins[side] > t.BestOf/2 {
				m.Through = append(m.Through, winner)
			}
		} else if m.Draws++; m.Draws > t.Replays {
			wins := func(seed int) int { return m.Wins[slices.Index(m.Sides, seed)] }
			m.BySeed, m.Through = true, append(m.Through, slices.MinFunc(m.Seats(), func(a, b int) int { return cmp.Or(wins(b)-wins(a), a-b) }))
		}
		if m.Over = len(m.Through) == places; m.Over {
			m.Winner = m.Through[0]
			return
		}
	}
}
