package search

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/expert/simd"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// eachSet runs a benchmark on the puzzles, and on positions from games of the expert.
func eachSet(b *testing.B, run func(*testing.B, []Position)) {
	var puzzles []Position
	for _, p := range readPuzzles(b) {
		puzzles = append(puzzles, p.Position)
	}
	b.Run("puzzles", func(b *testing.B) { run(b, puzzles) })
	for _, set := range []struct {
		ruleset      string
		side, snakes int
	}{{"standard", 11, 2}, {"standard", 11, 4}, {"wrapped", 11, 2}, {"standard", 19, 2}} {
		b.Run(fmt.Sprintf("%s-%d-snakes=%d", set.ruleset, set.side, set.snakes), func(b *testing.B) {
			run(b, played(b, set.ruleset, set.side, set.snakes))
		})
	}
}

// played returns every tenth position of some games, while all the snakes live.
func played(t testing.TB, rulesetName string, side, snakes int) (positions []Position) {
	ruleset, err := rules.Named(rulesetName)
	if err != nil {
		t.Fatal(err)
	}
	for seed := uint64(0); len(positions) < 60; seed++ {
		g := game.New(game.WithSize(side, side), game.WithRuleset(ruleset), game.WithSeed(seed), game.WithPlayers([]string{"a", "b", "c", "d"}[:snakes]...)).Start()
		for moves := make([]snake.Move, snakes); g.Turn() < 300 && !slices.ContainsFunc(g.Board().Snakes, snake.Snake.Eliminated); g = g.Update(moves...) {
			for seat := range moves {
				moves[seat] = Search(t.Context(), Position{Board: g.Board(), Ruleset: ruleset, Seat: seat}, Limits{Nodes: 200}).Move
			}
			if g.Turn()%10 == 9 {
				positions = append(positions, Position{Board: g.Board(), Ruleset: ruleset})
			}
		}
	}
	return positions[:60]
}

// atRoots repeats some work 1,000 times on each position in turn.
func atRoots(b *testing.B, positions []Position, work func(s *searcher, times int)) {
	var loaded []*searcher
	for _, p := range positions {
		s := newSearcher(&p)
		s.networks = Trained()
		s.look(&s.states[0], &s.outlooks[0])
		s.list(&s.states[0], &s.outlooks[0])
		loaded = append(loaded, s)
	}
	b.ResetTimer()
	for done := 0; done < b.N; done += 1000 {
		work(loaded[done/1000%len(loaded)], min(1000, b.N-done))
	}
}

// BenchmarkTurn copies a position and plays a turn.
func BenchmarkTurn(b *testing.B) {
	eachSet(b, func(b *testing.B, positions []Position) {
		atRoots(b, positions, func(s *searcher, times int) {
			o := &s.outlooks[0]
			m := s.combine(o, o.moves[0], o.replies[0])
			for range times {
				s.play(&s.states[1], &s.states[0], m)
			}
		})
	})
}

func BenchmarkEvaluate(b *testing.B) {
	eachSet(b, func(b *testing.B, positions []Position) {
		for path := range simd.Each {
			b.Run(path.String(), func(b *testing.B) {
				atRoots(b, positions, func(s *searcher, times int) {
					for range times {
						s.evaluate(&s.states[0], &s.outlooks[0])
					}
				})
			})
		}
	})
}

// BenchmarkRank estimates the placings of four snakes.
func BenchmarkRank(b *testing.B) {
	positions := played(b, "standard", 11, 4)
	for path := range simd.Each {
		b.Run(path.String(), func(b *testing.B) {
			atRoots(b, positions, func(s *searcher, times int) {
				s.plant(0, 0)
				var result placings
				for range times {
					s.rank(&s.states[0], &result)
				}
			})
		})
	}
}

// BenchmarkSearch searches each position for 20 ms.
func BenchmarkSearch(b *testing.B) {
	eachSet(b, func(b *testing.B, positions []Position) {
		var depths []int
		nodes := 0
		for b.Loop() {
			for _, p := range positions {
				ctx, cancel := context.WithTimeout(b.Context(), 20*time.Millisecond)
				result := Search(ctx, p, Limits{})
				cancel()
				nodes, depths = nodes+result.Nodes, append(depths, result.Depth)
			}
		}
		slices.Sort(depths)
		b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "turns/s")
		b.ReportMetric(float64(depths[len(depths)/2]), "median-depth")
	})
}
