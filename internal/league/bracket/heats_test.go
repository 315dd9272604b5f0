package bracket

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
)

func TestHeatsAreDealtBackAndForthAndTwoGoOnFromEach(t *testing.T) {
	terms := Terms{Format: Elimination, BestOf: 1, Replays: 1, Seats: 4}
	matches := terms.Play(7, Results{1: {5, Nobody, 4}, 2: {Nobody, Nobody, 7}, 3: {4}})
	var got []string
	for _, m := range matches {
		got = append(got, fmt.Sprint(m.Sides, m.Through, m.BySeed))
	}
	if want := "[[1 4 5] [5 4] false [2 3 6 7] [2 7] true [5 2 4 7] [4] false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
	got = nil
	for _, s := range terms.Table(7, matches) {
		got = append(got, fmt.Sprintf("%d.%d", s.Place, s.Seed))
	}
	if want := "[1.4 2.2 2.5 2.7 5.1 5.3 5.6]"; fmt.Sprint(got) != want {
		t.Errorf("the table is %v", got)
	}
	if first := terms.Table(7, matches)[2]; first.GamesWon != 1 || first.GamesLost != 1 {
		t.Errorf("one that won its heat, sat the rest out and lost the final has %+v", first)
	}
}

func TestHeatsAlwaysEndWithOneChampion(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		terms := Terms{Format: Elimination, BestOf: rapid.IntRange(1, 4).Draw(t, "best of"), Replays: rapid.IntRange(0, 2).Draw(t, "replays"), Seats: 4}
		entrants, results := rapid.IntRange(2, 20).Draw(t, "entrants"), Results{}
		matches := terms.Play(entrants, results)
		for i := 0; i >= 0; i = slices.IndexFunc(matches, func(m Match) bool { return !m.Over }) {
			if m := matches[i]; !m.Over {
				if seats := len(m.Seats()); !m.Ready() || seats < 2 || seats > 4 {
					t.Fatalf("the next match is %+v", m)
				}
				results[m.Number] = append(results[m.Number], rapid.SampledFrom(append(m.Seats(), Nobody)).Draw(t, "winner"))
			}
			matches = terms.Play(entrants, results)
		}
		if table := terms.Table(entrants, matches); table[0].Seed != matches[len(matches)-1].Winner || table[1].Place != 2 {
			t.Fatalf("the table is %+v", table)
		}
	})
}
