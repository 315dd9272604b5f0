package report

import (
	"fmt"
	"slices"
)

type jsonField struct {
	Pairs  int      `json:"pairs"`
	Elo    *float64 `json:"elo"`
	Margin *float64 `json:"elo_margin"`
}

func (r *Report) fieldVerdict(games string) string {
	if lead := r.Standings.Paired.Verdict(); lead != 0 {
		return r.Bots[(1-lead)/2].Name + " is stronger"
	}
	return "no difference shown in " + games
}

// writePlaces gives the copies of a bot one row.
func (r *Report) writePlaces(line func(...any)) {
	row := []any{"places"}
	for place := range 1 + len(r.Field) {
		row = append(row, place+1)
	}
	line(append(row, "mean")...)
	for i, b := range r.Standings.Bots {
		row, sum := []any{r.Bots[i].Name}, 0
		if copies := len(slices.DeleteFunc(slices.Clone(r.Field), func(other int) bool { return other != i })); copies > 1 {
			row[0] = fmt.Sprintf("%s ×%d", row[0], copies)
		}
		for place, n := range b.Places {
			row, sum = append(row, fmt.Sprintf("%.0f%%", 100*float64(n)/float64(b.Games()))), sum+n*(place+1)
		}
		if b.Games() > 0 {
			line(append(row, fmt.Sprintf("%.2f", float64(sum)/float64(b.Games())))...)
		}
	}
	if lead, margin, ok := r.Standings.Paired.Elo(); ok {
		line()
		line(fmt.Sprintf("%s against %s in this field: %+.1f ± %.1f Elo, from %s of games",
			r.Bots[0].Name, r.Bots[1].Name, lead, margin, count(r.Standings.Paired.Pairs(), "pair")))
	}
}
