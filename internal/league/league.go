// Package league runs queued games, ladders and tournaments.
//
// All its state is in the database, so any number of processes may open one league, and any
// of them may be killed. It decides who may do what, but knows nothing of HTTP.
package league

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/store"
)

// UsualJobs is how many games a process plays at once, unless it is told otherwise.
func UsualJobs() int { return min(256*runtime.GOMAXPROCS(0), MaxJobs) }

// MaxJobs is the most that [Config.Jobs] can be.
const MaxJobs = river.QueueNumWorkersMax

// Config says how this process takes part.
type Config struct {
	// Jobs is the most games that it plays at once. With 0 it leaves them to others.
	Jobs int
	// Log is silent if nil.
	Log *slog.Logger
	// Gauge, if not nil, has the live ticks that games give way to.
	Gauge *overload.Gauge

	// Tests shorten these.
	lease, trialPause, guestGameLimit time.Duration
}

// League is one process's part in a league. It is safe for use by many goroutines.
type League struct {
	config Config
	store  *store.Store
	read   store.Querier
	river  *river.Client[*sql.Tx]
	reach  *reach
	meter  overload.Meter
	door   *door
	held   holdings
	shares shares
	// processors has a place for each built-in bot that may think at once.
	processors chan struct{}

	replan  chan struct{} // wakes the director
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open starts this process's part. Close it before the store.
func Open(ctx context.Context, s *store.Store, config Config) (*League, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.lease, config.trialPause = cmp.Or(config.lease, usualLease), cmp.Or(config.trialPause, usualTrialPause)
	config.guestGameLimit = cmp.Or(config.guestGameLimit, usualGuestGameLimit)
	l := &League{config: config, store: s, read: s.Reader(), reach: newReach(), replan: make(chan struct{}, 1)}
	l.door, l.processors = newDoor(config.Jobs, l.meter.Lateness), make(chan struct{}, thinkingProcessors())

	driver, err := s.RiverDriver(ctx)
	if err != nil {
		return nil, err
	}
	if l.river, err = river.NewClient(driver, l.riverConfig()); err != nil {
		return nil, err
	}
	if err := s.Exclusively(ctx, found); err != nil {
		return nil, fmt.Errorf("%v: %w", s, err)
	}

	ctx, l.stop = context.WithCancel(context.WithoutCancel(ctx))
	l.repeat(ctx, "planning games", planInterval, l.replan, l.direct)
	l.repeat(ctx, "keeping leases", config.lease/renewalsPerLease, nil, (&leaseKeeper{League: l}).keep)
	l.repeat(ctx, "trying failing bots", config.trialPause/4, nil, l.retryFailingBots)
	l.repeat(ctx, "trying entrants", config.trialPause, nil, l.tryComingEntrants)
	l.running.Go(func() { l.reach.sweepUntil(ctx) })
	if config.Jobs > 0 {
		l.repeat(ctx, "relaying games", relayInterval, nil, l.relay)
		l.running.Go(func() { l.takeJobs(ctx) })
	}
	return l, nil
}

// Close breaks off this process's games, which go back to the queue.
func (l *League) Close() {
	l.stop()
	l.running.Wait()
	l.reach.close()
}

// found gives a new database a league that needs no setting up.
func found(ctx context.Context, tx *sql.Tx) error {
	created, err := changed(tx.ExecContext(ctx, `INSERT INTO league (id, entry, invite, networks) VALUES (1, $1, '', '') ON CONFLICT DO NOTHING`, entryOpen))
	if created {
		_, err = insertLadder(ctx, tx, NewLadder{Name: "Duels"})
	}
	return err
}

// repeat does a chore now, and then at intervals and when it is woken. It logs only when the
// chore starts or stops failing.
func (l *League) repeat(ctx context.Context, name string, interval time.Duration, wake <-chan struct{}, chore func(context.Context) error) {
	const patience = 30 * time.Second
	l.running.Go(func() {
		tick := time.NewTicker(interval)
		defer tick.Stop()
		for failing := false; ; {
			attempt, cancel := context.WithTimeout(ctx, patience)
			var err error
			if panicked := panics.Run(func() { err = chore(attempt) }); panicked != nil {
				err = panicked
			}
			// A chore with nothing to write succeeds on a database that is still read-only.
			if err == nil && failing {
				err = l.store.Check(attempt)
			}
			cancel()
			switch {
			case ctx.Err() != nil:
				return
			case err != nil && !failing:
				l.config.Log.Error("the league is held up, and keeps trying", "at", name, "error", err)
			case err == nil && failing:
				l.config.Log.Info("the league goes on", "at", name)
			}
			failing = err != nil
			select {
			case <-tick.C:
			case <-wake:
			case <-ctx.Done():
				return
			}
		}
	})
}

// change runs a transaction after which there may be games to plan.
func (l *League) change(ctx context.Context, work func(context.Context, *sql.Tx) error) error {
	err := l.store.Exclusively(ctx, work)
	select {
	case l.replan <- struct{}{}:
	default:
	}
	return err
}

func (l *League) changeAsHost(ctx context.Context, caller Caller, work func(context.Context, *sql.Tx) error) error {
	if err := caller.mustBeHost(); err != nil {
		return err
	}
	return l.change(ctx, work)
}

// removeContest deletes a "ladder" or a "tournament". The schema deletes what belongs to it.
func removeContest(ctx context.Context, tx *sql.Tx, kind string, id int64) error {
	deleted, err := store.Collect(ctx, tx, scanOne[int64], `DELETE FROM `+kind+`s WHERE id = $1 RETURNING id`, id)
	_, err = only(deleted, err, kind, id)
	return err
}

// sleep reports whether ctx is still alive.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
