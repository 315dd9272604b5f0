// Package league puts the league's parts together, and keeps them going in the background.
//
// All its state is in the database, so any number of processes may open one league, and any
// of them may be killed. Its parts decide who may do what, but know nothing of HTTP.
package league

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"runtime"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/ladder"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/league/schedule"
	"github.com/coil-arena/coil/internal/league/tournament"
	"github.com/coil-arena/coil/internal/league/workshop"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const (
	usualLease, renewalsPerLease = 10 * time.Second, 5
	usualTrialPause              = 10 * time.Second
	// This is time for all of a game's turns at the usual timeout.
	usualGuestGameLimit = 20 * time.Minute

	planInterval = 500 * time.Millisecond
	// Results that come close together share one round of planning. A round reads every
	// unfinished game, so the rest after it grows with their number.
	planRest, restPerGame, longestRest = 10 * time.Millisecond, 2 * time.Millisecond, 260 * time.Millisecond
)

// UsualJobs is how many games a process plays at once, unless it is told otherwise.
func UsualJobs() int { return min(256*runtime.GOMAXPROCS(0), queue.MaxJobs) }

// Config says how this process takes part.
type Config struct {
	// Jobs is the most games that it plays at once. With 0 it leaves them to others.
	Jobs int
	// Log is silent if nil.
	Log *slog.Logger
	// Gauge, if not nil, has the live ticks that games give way to.
	Gauge *overload.Gauge
	// RelayAddr is where workers reach the bots that connect to this process, on Postgres. If empty,
	// it is a free port at the address by which the database knows this process.
	RelayAddr string

	// Tests shorten these.
	lease, trialPause, guestGameLimit time.Duration
}

// League is one process's part in a league. It is safe for use by many goroutines.
type League struct {
	Bots        *bots.Registry
	Ladders     *ladder.Service
	Tournaments *tournament.Service
	Queue       *queue.Queue
	Workshop    *workshop.Service

	log     *slog.Logger
	store   *store.Store
	db      *leaguedb.DB
	dialer  *bots.Dialer
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open starts this process's part. Close it before the store.
func Open(ctx context.Context, s *store.Store, config Config) (_ *League, err error) {
	l := &League{log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), store: s, db: leaguedb.New(s), dialer: bots.NewDialer()}
	lease, trialPause := cmp.Or(config.lease, usualLease), cmp.Or(config.trialPause, usualTrialPause)
	l.Bots = bots.NewRegistry(l.db, l.dialer, trialPause)
	if s.Shared() {
		l.Bots.RelayAt = func(ctx context.Context) (string, error) {
			if config.RelayAddr != "" {
				return config.RelayAddr, nil
			}
			host, err := s.OwnAddress(ctx)
			return net.JoinHostPort(host, "0"), err
		}
	}
	l.Ladders, l.Tournaments = ladder.NewService(l.db, tournament.KeepSeeds), tournament.NewService(l.db, l.Bots)
	l.Workshop = workshop.NewService(l.db, l.Bots, config.Gauge)
	l.Queue, err = queue.Open(ctx, s, l.db, l.Bots, l.dialer, queue.Config{
		Jobs: config.Jobs, Log: l.log, Gauge: config.Gauge, Lease: lease, GuestGameLimit: cmp.Or(config.guestGameLimit, usualGuestGameLimit),
	})
	if err != nil {
		return nil, err
	}
	if err := l.db.Exclusively(ctx, create); err != nil {
		return nil, fmt.Errorf("%v: %w", s, err)
	}

	ctx, l.stop = context.WithCancel(context.WithoutCancel(ctx))
	l.repeat(ctx, "planning games", planInterval, l.db.Changed, l.plan)
	l.repeat(ctx, "keeping leases", lease/renewalsPerLease, nil, l.Queue.KeepLeases)
	l.repeat(ctx, "trying failing bots", trialPause/4, nil, l.Bots.RetryFailing)
	l.repeat(ctx, "trying entrants", trialPause, nil, l.Tournaments.TryComingEntrants)
	l.repeat(ctx, "closing idle connections", 5*time.Second, nil, func(context.Context) error { l.dialer.Sweep(); return nil })
	if config.Jobs > 0 {
		l.repeat(ctx, "relaying games", queue.RelayInterval, nil, l.Queue.Relay)
		l.running.Go(func() { l.Queue.TakeJobs(ctx) })
	}
	return l, nil
}

// Close breaks off this process's games, which go back to the queue.
func (l *League) Close() {
	l.stop()
	l.running.Wait()
	l.dialer.Close()
}

// create gives a new database a league that needs no setting up.
func create(ctx context.Context, tx leaguedb.Tables) error {
	created, err := tx.Policy.Create(ctx)
	if created {
		_, err = ladder.Insert(ctx, tx, model.NewLadder{Name: "Duels"})
	}
	return err
}

// plan queues the games that tournaments and ladders are ready for. Every process does it, one at a time.
func (l *League) plan(ctx context.Context) error {
	rest := planRest
	defer func() { overload.Sleep(ctx, min(rest, longestRest)) }()
	return l.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		round, err := schedule.Begin(ctx, tx)
		rest += time.Duration(round.Unfinished) * restPerGame
		// Tournaments have the first call on a bot.
		if err == nil {
			err = tournament.Plan(ctx, round)
		}
		if err == nil {
			err = ladder.Plan(ctx, round)
		}
		if err != nil {
			return err
		}
		return l.Queue.Enqueue(ctx, tx, round.Planned...)
	})
}

// repeat does a task now, and then at intervals and when it is woken. It logs only when the
// task starts or stops failing.
func (l *League) repeat(ctx context.Context, name string, interval time.Duration, wake <-chan struct{}, task func(context.Context) error) {
	const patience = 30 * time.Second
	l.running.Go(func() {
		tick := time.NewTicker(interval)
		defer tick.Stop()
		for failing := false; ; {
			attempt, cancel := context.WithTimeout(ctx, patience)
			var err error
			if panicked := panics.Run(func() { err = task(attempt) }); panicked != nil {
				err = panicked
			}
			// A task with nothing to write succeeds on a database that is still read-only.
			if err == nil && failing {
				err = l.store.Check(attempt)
			}
			cancel()
			switch {
			case ctx.Err() != nil:
				return
			case err != nil && !failing:
				l.log.Error("the league is held up, and keeps trying", "at", name, "error", err)
			case err == nil && failing:
				l.log.Info("the league goes on", "at", name)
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
