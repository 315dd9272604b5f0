package match

import (
	"fmt"
	"testing"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

func TestTheJudge(t *testing.T) {
	solo, _ := rules.Named("solo")
	const two, none = "> > A . .\n> B . . .\nC: out=hazard", ". . .\nA: out=hazard\nB: out=hazard\nC: out=hazard"
	for _, c := range []struct {
		name, picture string
		ruleset       rules.Ruleset
		outOn         []int
		limit         Limit
		want          string
	}{
		{"a turn limit", two, rules.Standard(), []int{0, 0, 9}, SurvivorsDraw, "{-1 true} [1 1 3]"},
		{"a time limit", two, rules.Standard(), []int{0, 0, 9}, LongestWins, "{0 false} [1 2 3]"},
		{"the last two together", none, rules.Standard(), []int{9, 4, 9}, SurvivorsDraw, "{-1 true} [1 3 1]"},
		{"solo", none, solo, []int{2, 9, 4}, SurvivorsDraw, "{1 false} [3 1 2]"},
		{"a full board", "> > v\n> B A", rules.Classic(), []int{0, 0}, SurvivorsDraw, "{0 false} [1 2]"},
		{"alone", "> A .", rules.Standard(), []int{0}, LongestWins, "{-1 false} [1]"},
	} {
		b, err := rules.ParseBoard(c.picture)
		last := record.Frame{Turn: 9, Board: b}
		for _, turn := range c.outOn {
			last.Seats = append(last.Seats, record.Seat{OutOn: turn})
		}
		if got := fmt.Sprint(Judge(c.ruleset, last, c.limit)); got != c.want || err != nil {
			t.Errorf("%s: got %s and %v, want %s", c.name, got, err, c.want)
		}
	}
}
