package bots

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	// A bot is paused after this many games in a row in which most of its moves were faults.
	failuresToPause = 3
	// Its trials then come ever further apart, up to this many times the least pause.
	maxTrialPauses = 12
	trialsAtOnce   = 16
)

// Health is how a bot answered in one game.
type Health struct {
	Address       string // empty if it has been removed
	HadFailed     bool   // in its game before
	Moves, Faults int
	LastFault     *battlesnake.Fault
}

func (r *Registry) failure(games int, reason string) leaguedb.Failure {
	return leaguedb.Failure{Games: games, Limit: failuresToPause, Reason: reason, Retry: time.Now().Add(r.trialPause)}
}

// NoteHealth pauses a bot that keeps failing.
func (r *Registry) NoteHealth(ctx context.Context, tx leaguedb.Tables, bot int64, h Health) error {
	if h.LastFault != nil {
		if err := tx.Bots.SetLastFault(ctx, bot, h.Address, sanitize.Line(h.LastFault.Message)); err != nil {
			return err
		}
	}
	switch {
	case 2*h.Faults > h.Moves:
		reason := fmt.Sprintf("it failed most moves of %d games in a row: it %s", failuresToPause, fault.Public(h.LastFault).Message)
		return tx.Bots.AddFailure(ctx, bot, h.Address, r.failure(1, reason))
	case h.HadFailed:
		return tx.Bots.ClearFailures(ctx, bot)
	}
	return nil
}

// RetryFailing brings back those that answer again.
func (r *Registry) RetryFailing(ctx context.Context) error {
	now := time.Now()
	due, err := r.db.Read.Bots.DueForRetry(ctx, now, trialsAtOnce)
	errs := make([]error, len(due))
	var trying sync.WaitGroup
	for i, b := range due {
		trying.Go(func() {
			// Of all the processes, the one that moves the time does the trial.
			next := now.Add(time.Duration(min(b.Failures-failuresToPause+1, maxTrialPauses)) * r.trialPause)
			mine, err := r.db.Write.Bots.ClaimRetry(ctx, b.ID, now, next)
			if errs[i] = err; mine {
				errs[i] = r.Retry(ctx, &b)
			}
		})
	}
	trying.Wait()
	return errors.Join(err, errors.Join(errs...))
}
