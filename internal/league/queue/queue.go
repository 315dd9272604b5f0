// Package queue sees each of the league's games through, exactly once, on any process that
// shares the database. docs/contributors/queue.md explains how. It plans no game.
package queue

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// MaxJobs is the most that [Config.Jobs] can be.
const MaxJobs = river.QueueNumWorkersMax

// Config says how this process takes part.
type Config struct {
	// Jobs is the most games that it plays at once. With 0 it leaves them to others.
	Jobs int
	Log  *slog.Logger
	// Gauge, if not nil, has the live ticks that games give way to.
	Gauge *overload.Gauge
	// Lease is how long a game stays with a process that has gone silent.
	Lease time.Duration
	// GuestGameLimit is when a guest's game stops, as at its last turn.
	GuestGameLimit time.Duration
}

// Queue is one process's part. It is safe for use by many goroutines.
type Queue struct {
	config     Config
	store      *store.Store
	db         *leaguedb.DB
	bots       *bots.Registry
	dialer     *bots.Dialer
	river      *river.Client[*sql.Tx]
	admission  *admission
	held       holdings
	shares     shares
	processors players.Processors
	children   *sandbox.Pool
	lastOutage time.Time // belongs to KeepLeases
}

// Open starts nothing: see [Queue.TakeJobs], [Queue.KeepLeases] and [Queue.Relay].
func Open(ctx context.Context, s *store.Store, db *leaguedb.DB, registry *bots.Registry, dialer *bots.Dialer, config Config) (*Queue, error) {
	q := &Queue{
		config: config, store: s, db: db, bots: registry, dialer: dialer,
		admission: newAdmission(config.Jobs, dialer.Meter.Lateness), processors: make(players.Processors, thinkingProcessors()),
		children: sandbox.NewPool(bots.MaxChildren()),
	}
	driver, err := s.RiverDriver(ctx)
	if err == nil {
		q.river, err = river.NewClient(driver, q.riverConfig())
	}
	return q, err
}

// ErrNotPending is the error for a game that the queue does not have. Look in the store
// after this and not before: a game moves from here to there.
var ErrNotPending = errors.New("the game is not in the queue")

func (q *Queue) find(ctx context.Context, id string) (*leaguedb.Fixture, error) {
	if !store.ValidID.MatchString(id) {
		return nil, ErrNotPending
	}
	found, err := q.db.Read.Fixtures.Find(ctx, id)
	if len(found) == 0 || err != nil {
		return nil, cmp.Or(err, ErrNotPending)
	}
	return &found[0], nil
}

// Pending describes a game that has not been stored.
func (q *Queue) Pending(ctx context.Context, id string) (model.Pending, error) {
	f, err := q.find(ctx, id)
	if err != nil {
		return model.Pending{}, err
	}
	return f.Pending(), nil
}
