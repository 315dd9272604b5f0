package league

import (
	"fmt"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/record"
)

// BenchmarkGameCost runs a ladder of simple bots one game at a time, so that no cost can hide
// behind another game, and then eight at a time. From a game's time it takes that of only playing one.
func BenchmarkGameCost(b *testing.B) {
	const games = 500
	for _, run := range []struct {
		engine string
		jobs   int
	}{{"sqlite", 1}, {"postgres", 1}, {"sqlite", 8}, {"postgres", 8}} {
		b.Run(fmt.Sprintf("%s/%d_jobs", run.engine, run.jobs), func(b *testing.B) {
			c := openClub(b, engines[run.engine](b), Config{Jobs: run.jobs})
			for i := range 20 {
				c.enter(fmt.Sprint("bot", i), "simple")
			}
			rated := func() int { return c.count(`SELECT coalesce(max(seq), 0) FROM results`) }
			var inLadder, playing time.Duration
			var inLadderGames int
			for b.Loop() {
				c.pace(true)
				before, began := rated(), time.Now()
				c.await("enough games", func() bool { return rated() >= before+games })
				inLadder, inLadderGames = inLadder+time.Since(began), inLadderGames+rated()-before
				c.pace(false)

				began = time.Now()
				for seed := range uint64(games) {
					must(must(must(model.Rules{}.Setup()).NewGame(seed, players.StandIns(2))).Play(c.ctx, func(record.Frame) error { return nil }))
				}
				playing += time.Since(began)
			}
			whole, play := inLadder.Seconds()*1000/float64(inLadderGames), playing.Seconds()*1000/float64(b.N*games)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(whole, "ms/game")
			b.ReportMetric(whole-play, "ms-beyond-play")
		})
	}
}
