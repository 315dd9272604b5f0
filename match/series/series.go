// Package series plays many games between the same players, and says who is stronger.
package series

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

// Series is many games with all its players on one board. Each seed is played once for each
// player, with the seats rotated.
type Series struct {
	Setup   match.Setup
	Players []match.Player
	// Games is 100 if 0.
	Games int
	Seed  int64
	// Jobs is how many games are played at once. It is 1 if 0, and changes no result.
	Jobs int
	// MaxTurns is the turn on which a game is drawn. It is 2000 if 0.
	MaxTurns int
	// Each, unless nil, is given the record of every game, in order. Its error ends the series.
	Each func(*record.Record) error
}

// Standing is how one player did.
type Standing struct {
	Name string
	// In a win it outlasted every rival, and in a loss a rival outlasted it.
	Wins, Draws, Losses int
	// Elo is its lead over its rivals, and Margin is half of that lead's 95% interval. Each is NaN
	// if the games cannot give it, as after a clean sweep.
	Elo, Margin float64
	// Verdict is 1 if it was shown to be stronger than its rivals, -1 if weaker, and otherwise 0.
	Verdict int
	// Faults counts its moves that were late or not valid.
	Faults                    int
	MedianLatency, P99Latency time.Duration
}

// Play returns a standing for each player, in their order. If a player goes down or ctx ends,
// the standings are of the games before that.
func (s Series) Play(ctx context.Context) ([]Standing, error) {
	run := runner.Series{
		Setup: s.Setup, Seed: s.Seed, Games: cmp.Or(s.Games, 100), Jobs: cmp.Or(s.Jobs, 1), MaxTurns: cmp.Or(s.MaxTurns, 2000),
		KeepRecords: s.Each != nil,
	}
	if len(s.Players) < 2 || min(run.Games, run.Jobs, run.MaxTurns) < 1 {
		return nil, errors.New("a series needs two players or more, and Games, Jobs and MaxTurns cannot be negative")
	}
	for _, p := range s.Players {
		entrant := players.Enter(p)
		if err := entrant.Greet(ctx, 0); fault.IsDown(err) {
			return nil, fmt.Errorf("%s %w", entrant.Name, err)
		}
		run.Bots = append(run.Bots, entrant)
	}
	if err := run.Check(); err != nil {
		return nil, err
	}
	totals := runner.NewStandings(len(run.Bots))
	err := run.Run(ctx, totals, func(o runner.Outcome) error {
		if s.Each == nil {
			return nil
		}
		return s.Each(o.Record)
	})
	standings := make([]Standing, len(run.Bots))
	for i, b := range totals.Bots {
		standings[i] = Standing{
			Name: run.Bots[i].Name, Wins: b.Wins, Draws: b.Draws, Losses: b.Losses, Faults: b.Faults.Total(),
			Elo: orNaN(b.Elo()), Margin: orNaN(b.Margin()), Verdict: b.Verdict(),
			MedianLatency: b.Latency.Quantile(0.5), P99Latency: b.Latency.Quantile(0.99),
		}
	}
	return standings, err
}

func orNaN(value float64, known bool) float64 {
	if !known {
		return math.NaN()
	}
	return value
}
