package bracket

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
)

func check[T comparable](t interface{ Errorf(string, ...any) }, what string, got, want T) {
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// sketch writes rounds with bars between them, and a match as its sides and then its winner.
func sketch(matches []Match) string {
	var text strings.Builder
	for i, m := range matches {
		if i > 0 && m.Round != matches[i-1].Round {
			text.WriteString(" |")
		}
		fmt.Fprintf(&text, " %dv%d", m.Sides[0], m.Sides[1])
		if m.Over {
			fmt.Fprintf(&text, ":%d", m.Winner)
		}
	}
	return strings.TrimSpace(text.String())
}

func TestTheBestSeedsGetTheByesAndMeetLast(t *testing.T) {
	terms := Terms{Format: Elimination, BestOf: 1}
	check(t, "two", sketch(terms.Play(2, nil)), "1v2")
	check(t, "five", sketch(terms.Play(5, nil)), "1v0:1 4v5 2v0:2 3v0:3 | 1v0 2v3 | 0v0")
	check(t, "eight", sketch(terms.Play(8, nil)), "1v8 4v5 2v7 3v6 | 0v0 0v0 | 0v0")

	played := terms.Play(5, Results{2: {5}, 5: {5}, 6: {2}, 7: {5}})
	check(t, "five, played", sketch(played), "1v0:1 4v5:5 2v0:2 3v0:3 | 1v5:5 2v3:2 | 5v2:5")
	var places []string
	for _, s := range terms.Table(5, played) {
		places = append(places, fmt.Sprintf("%d.%d", s.Place, s.Seed))
	}
	check(t, "places", strings.Join(places, " "), "1.5 2.2 3.1 3.3 5.4")
}

func TestWhenAMatchEnds(t *testing.T) {
	for _, test := range []struct {
		format          Format
		bestOf, replays int
		winners         []int
		want            string
	}{
		{Elimination, 3, 0, []int{2}, "1v2"},
		{Elimination, 3, 0, []int{2, 2}, "1v2:2"},
		{Elimination, 3, 0, []int{2, 1, 1}, "1v2:1"},
		{Elimination, 1, 2, []int{0, 0}, "1v2"},
		{Elimination, 1, 2, []int{0, 0, 2}, "1v2:2"},
		{Elimination, 1, 2, []int{0, 0, 0}, "1v2:1"},
		{Elimination, 3, 1, []int{0, 2, 0}, "1v2"},
		{Elimination, 3, 1, []int{0, 2, 0, 0}, "1v2:2"},
		{RoundRobin, 1, 1, []int{0, 0}, "1v2:0"},
		{RoundRobin, 2, 0, []int{1, 2}, "1v2:0"},
	} {
		matches := Terms{test.format, test.bestOf, test.replays, 2}.Play(2, Results{1: test.winners})
		check(t, fmt.Sprint(test), sketch(matches), test.want)
	}
}

func TestARoundRobinBreaksTiesByTheMatchesAmongTheTied(t *testing.T) {
	terms := Terms{Format: RoundRobin, BestOf: 1}
	matches := terms.Play(4, Results{1: {2}, 2: {1}, 3: {4}, 4: {1}, 5: {3}, 6: {2}})
	check(t, "matches", sketch(matches), "2v3:2 1v4:1 | 2v4:4 1v3:1 | 3v4:3 1v2:2")
	var seeds []int
	for _, s := range terms.Table(4, matches) {
		seeds = append(seeds, s.Seed)
	}
	check(t, "order", fmt.Sprint(seeds), "[2 1 3 4]")
}

func TestAnyTournamentEndsAndIsRevealedOneGameAtATime(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		terms := Terms{rapid.SampledFrom([]Format{Elimination, RoundRobin}).Draw(t, "format"), rapid.IntRange(1, 4).Draw(t, "best of"), rapid.IntRange(0, 2).Draw(t, "replays"), 2}
		entrants, results, games := rapid.IntRange(2, 9).Draw(t, "entrants"), Results{}, 0
		// Matches end in any order.
		for ; ; games++ {
			ready := slices.DeleteFunc(terms.Play(entrants, results), func(m Match) bool { return !m.Ready() })
			if len(ready) == 0 {
				break
			}
			m := rapid.SampledFrom(ready).Draw(t, "match")
			results[m.Number] = append(results[m.Number], rapid.SampledFrom([]int{m.Sides[0], m.Sides[1], Nobody}).Draw(t, "winner"))
		}

		met := map[[2]int]bool{}
		for _, m := range terms.Play(entrants, results) {
			check(t, "over within its games", m.Over && m.Games() <= terms.BestOf+terms.Replays, true)
			if !m.Bye {
				met[[2]int(m.Sides)] = true
			}
		}
		check(t, "meetings", len(met), map[Format]int{Elimination: entrants - 1, RoundRobin: entrants * (entrants - 1) / 2}[terms.Format])

		// The audience must see just what it would if no later game had been played.
		seen := Results{}
		for shown := 0; shown <= games; shown++ {
			matches, next := terms.Reveal(entrants, results, shown)
			check(t, "as seen", reflect.DeepEqual(matches, terms.Play(entrants, seen)), true)
			if check(t, "the end", next == 0, shown == games); next != 0 {
				seen[next] = results[next][:len(seen[next])+1]
			}
		}
	})
}

func TestATiedRoundRobinSaysWhatDecidedIt(t *testing.T) {
	terms := Terms{Format: RoundRobin, BestOf: 3}
	beat := func(winner, loser, conceded int) Match {
		return Match{Sides: []int{winner, loser}, Wins: []int{2, conceded}, Over: true, Winner: winner}
	}
	for want, matches := range map[TieBreak][]Match{
		"":               {beat(3, 1, 0), beat(3, 2, 0), beat(1, 2, 0)},
		ByMatchesBetween: {beat(3, 1, 1), beat(1, 2, 0)},
		ByGames:          {beat(1, 2, 1), beat(2, 3, 1), beat(3, 1, 0)},
		BySeed:           {beat(1, 2, 0), beat(2, 3, 0), beat(3, 1, 0)},
	} {
		if got := terms.TieBreak(3, matches); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
