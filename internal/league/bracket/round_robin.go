package bracket

import "slices"

// roundRobin uses the circle method, in which nobody plays twice in a round: one place is
// fixed, and the others move round it. The first two seeds meet in the last round.
func (t Terms) roundRobin(entrants int, results Results) (matches []Match) {
	circle := make([]int, entrants+entrants%2)
	for i := range entrants {
		circle[i] = i + 1
	}
	for round := 1; round < len(circle); round++ {
		last := len(circle) - 1
		for i := last / 2; i >= 0; i-- {
			a, b := min(circle[i], circle[last-i]), max(circle[i], circle[last-i])
			if a != Nobody {
				m := newMatch(len(matches)+1, round, a, b)
				t.settle(&m, results[m.Number])
				matches = append(matches, m)
			}
		}
		circle = slices.Concat(circle[:1], circle[last:], circle[1:last])
	}
	return matches
}
