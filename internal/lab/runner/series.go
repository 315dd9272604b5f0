// Package runner plays a series in parallel, adds it up, and keeps it in a folder. It prints nothing.
package runner

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/match"
)

// Series is many games between the same bots.
type Series struct {
	match.Setup
	Bots     []*players.Entrant
	Format   Format
	Field    []int     // indexes into Bots, which may repeat
	Openings []Opening // which the rounds take in turn, if there are any
	Seed     int64
	Games    int // 0 for no limit
	MaxTurns int
	Jobs     int
	// Sequential asks a game's bots one after another.
	Sequential bool
	// SPRT, if set, ends a series of two bots once it is decided.
	SPRT *stats.SPRT
	// KeepRecords gives each Outcome its record.
	KeepRecords bool
}

const (
	// lookahead is how many games, for each job, may be done and waiting for an earlier one.
	lookahead = 8
	// A bot whose process lives, but that gives no valid move in so many games in a row, is broken.
	maxMuteGames = 50
)

// Run plays the games that the standings do not have yet, and adds them. However many
// are played at once, they are added and handed to each in their order, so the
// results and the moment of stopping do not depend on Jobs. An error is that of ctx
// or each, or a [*DownError].
func (s *Series) Run(ctx context.Context, standings *Standings, each func(Outcome) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	type result struct {
		Outcome
		err error
	}
	type task struct {
		Fixture
		done chan result
	}
	tasks, inOrder := make(chan task), make(chan task, lookahead*s.Jobs)
	for range s.Jobs {
		running.Go(func() {
			for t := range tasks {
				outcome, err := s.play(ctx, t.Fixture)
				t.done <- result{outcome, err}
			}
		})
	}
	if s.Finished(standings) {
		cancel()
	}
	tables, first := s.tables(), standings.Games
	running.Go(func() {
		defer close(inOrder)
		defer close(tasks)
		for n := first; ctx.Err() == nil && (s.Games == 0 || n < s.Games); n++ {
			t := task{s.fixture(tables, n), make(chan result, 1)}
			select {
			case inOrder <- t:
				tasks <- t
			case <-ctx.Done():
			}
		}
	})

	for !s.Finished(standings) {
		t, ok := <-inOrder
		if !ok {
			return ctx.Err()
		}
		r := <-t.done
		if r.err != nil {
			return r.err
		}
		standings.Add(r.Outcome)
		if err := each(r.Outcome); err != nil {
			return err
		}
		for _, i := range r.Bots {
			if mute := standings.Bots[i].muteInARow; mute >= maxMuteGames {
				return &DownError{s.Bots[i], r.Number, fmt.Errorf("has given no valid move in its last %d games", mute)}
			}
		}
	}
	return nil
}

// Processors returns how many processors the series should run on, of those that there
// are. A game between remote bots is nearly all waiting, and idle processors that look
// for work take time from those bots.
func (s *Series) Processors(available int) int {
	if s.KeepRecords || slices.ContainsFunc(s.Bots, func(b *players.Entrant) bool { return b.Pace != match.Waiting }) {
		return available // thinking or writing must not delay an answer that is being timed
	}
	return min(s.Jobs, available)
}

// Finished reports whether the series needs no more games.
func (s *Series) Finished(standings *Standings) bool {
	return s.Games > 0 && standings.Games >= s.Games || s.SPRT != nil && stats.Decision(s.LLR(standings)) != 0
}

// LLR returns where the sequential test stands.
func (s *Series) LLR(standings *Standings) float64 {
	if s.Format == InField {
		return s.SPRT.PairedLLR(*standings.Paired)
	}
	return s.SPRT.LLR(standings.Pairs)
}

// NewStandings returns the standings before its first game.
func (s *Series) NewStandings() *Standings {
	standings := NewStandings(len(s.Bots))
	if s.Format == InField {
		standings.Paired = new(stats.Paired)
	}
	return standings
}
