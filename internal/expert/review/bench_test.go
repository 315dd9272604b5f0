package review

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

var (
	recallGames = flag.Int("games", 0, "how many games to review; each takes BenchmarkRecall minutes")
	recallSeed  = flag.Uint64("seed", 1000, "the seed of the first game")
)

// pairings are from weak to strong, as reviewed games are.
var pairings = [][]string{
	{"simple", "expert:2000nodes"}, {"expert:300nodes", "expert:3000nodes"}, {"simple", "simple"}, {"expert:medium", "simple"},
}

// longDuel is the first game of 300 to 330 turns between two experts.
func longDuel(t testing.TB) *record.Record {
	for seed := uint64(0); ; seed++ {
		if game := play(t, rules.Standard(), 11, seed, pairings[1]...); game.Last().Turn >= 300 && game.Last().Turn <= 330 {
			return game
		}
	}
}

func BenchmarkReview(b *testing.B) {
	game := longDuel(b)
	for b.Loop() {
		mustReview(b, game, 1)
	}
	b.ReportMetric(float64(game.Last().Turn), "turns")
}

// BenchmarkRecall counts the proven mistakes of a review with 20 times the effort that the
// usual one finds too: on the same turn, by the same snake, and proven.
func BenchmarkRecall(b *testing.B) {
	if *recallGames == 0 {
		b.Skip("it needs -games")
	}
	var wanted, found, decisive, decisiveFound, overturned float64
	for b.Loop() {
		for seed := *recallSeed; seed < *recallSeed+uint64(*recallGames); seed++ {
			game := play(b, rules.Standard(), 11, seed, pairings[seed%uint64(len(pairings))]...)
			usual, long := provenIn(mustReview(b, game, 1)), provenIn(mustReview(b, game, 20))
			for at, isDecisive := range long {
				_, ok := usual[at]
				if !ok {
					b.Logf("seed %d: missed turn %d", seed, at.turn)
				}
				wanted, found = wanted+1, found+oneIf(ok)
				decisive, decisiveFound = decisive+oneIf(isDecisive), decisiveFound+oneIf(isDecisive && ok)
				delete(usual, at)
			}
			overturned += float64(len(usual))
		}
	}
	b.ReportMetric(wanted, "proven")
	b.ReportMetric(found, "found")
	b.ReportMetric(decisive, "decisive")
	b.ReportMetric(decisiveFound, "decisive-found")
	b.ReportMetric(overturned, "overturned")
}

// BenchmarkCalibration plays games of four equal experts. For each tenth of the graph's range, it
// compares the chances given on turns with three or four snakes with how often those snakes won.
func BenchmarkCalibration(b *testing.B) {
	if *recallGames == 0 {
		b.Skip("it needs -games")
	}
	var tenths [11]struct{ turns, given, won float64 }
	for b.Loop() {
		for seed := *recallSeed; seed < *recallSeed+uint64(*recallGames); seed++ {
			game := play(b, rules.Standard(), 11, seed, slices.Repeat([]string{"expert:500nodes"}, 4)...)
			if game.Result == nil {
				continue
			}
			r := newReviewer(b.Context(), game, planFor(game, 1), Options{})
			for frame := range game.From(0) {
				// Turns that follow each other are much alike.
				if living := frame.Living(); len(living) > 2 && frame.Turn%5 == 0 {
					findings := r.study(r.positionOn(frame.Turn), living[0], r.plan.glance*len(living)/2)
					for _, seat := range living {
						t := &tenths[int(findings[seat].Chance*10+0.5)]
						t.turns, t.given, t.won = t.turns+1, t.given+findings[seat].Chance, t.won+oneIf(game.Result.Winner == seat)
					}
				}
			}
		}
	}
	for _, t := range tenths {
		fmt.Printf("given %3.0f%%, won %3.0f%% of %.0f\n", 100*t.given/t.turns, 100*t.won/t.turns, t.turns)
	}
}

// provenIn says of each proven mistake whether it was decisive.
func provenIn(review *Review) map[lead]bool {
	proven := map[lead]bool{}
	for _, m := range slices.DeleteFunc(review.Mistakes, func(m Moment) bool { return !m.Proven }) {
		proven[lead{m.Turn, m.Seat}] = m.Decisive
	}
	return proven
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
