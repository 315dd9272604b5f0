package bracket

func (t Terms) elimination(entrants int, results Results) (matches []Match) {
	left := drawOf(entrants)
	for round := 1; len(left) > 1; round++ {
		var winners []int
		for ; len(left) > 0; left = left[2:] {
			m := newMatch(len(matches)+1, round, left[0], left[1])
			switch {
			case round == 1 && m.Sides[1] == Nobody:
				m.Over, m.Bye, m.Winner = true, true, m.Sides[0]
			case m.Ready():
				t.settle(&m, results[m.Number])
			}
			if m.Over && m.Winner == Nobody {
				m.BySeed, m.Winner = true, min(m.Sides[0], m.Sides[1])
			}
			matches, winners = append(matches, m), append(winners, m.Winner)
		}
		left = winners
	}
	return matches
}

// drawOf lines the seeds up so that the best meet last, and get the byes.
func drawOf(entrants int) []int {
	line := []int{1}
	for len(line) < entrants {
		var doubled []int
		for _, seed := range line {
			rival := 2*len(line) + 1 - seed
			if rival > entrants {
				rival = Nobody
			}
			doubled = append(doubled, seed, rival)
		}
		line = doubled
	}
	return line
}
