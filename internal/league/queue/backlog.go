package queue

import (
	"cmp"
	"context"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// These are for the host, whom the caller must check for.

// Backlog lists some of the games that have yet to end.
func (q *Queue) Backlog(ctx context.Context, limit int) (b model.Backlog, err error) {
	fixtures, err := q.db.Read.Fixtures.Backlog(ctx, limit)
	if err != nil {
		return b, err
	}
	b.Games = make([]model.Waiting, len(fixtures))
	for i, f := range fixtures {
		b.Games[i] = model.Waiting{Pending: f.Pending(), Address: f.Guest}
	}
	queued, running, _, err := q.db.Read.Fixtures.Count(ctx, "")
	b.Total = queued + running
	return b, err
}

// Cancel ends a game with no result, or returns [ErrNotPending]. A tournament plays another in its place.
func (q *Queue) Cancel(ctx context.Context, id string) error {
	// A game that is stored needs no lock, or write, here: the disk may be full.
	if f, err := q.find(ctx, id); err != nil || f.Status == model.Failed {
		return cmp.Or(err, ErrNotPending)
	}
	cancelled, err := q.cancel(ctx, leaguedb.Fixtures.Find, id)
	if err == nil && cancelled == 0 {
		return ErrNotPending
	}
	return err
}

// CancelFrom is [Queue.Cancel] for all that a range of addresses has queued. It returns how many those were.
func (q *Queue) CancelFrom(ctx context.Context, within func(address string) bool) (total int, err error) {
	guests, err := q.db.Read.Fixtures.Guests(ctx)
	for _, guest := range guests {
		if err == nil && within(guest) {
			var cancelled int
			cancelled, err = q.cancel(ctx, leaguedb.Fixtures.OfGuest, guest)
			total += cancelled
		}
	}
	return total, err
}

// cancel stops this process's games at once. Another process finds its leases gone.
func (q *Queue) cancel(ctx context.Context, find func(leaguedb.Fixtures, context.Context, string) ([]leaguedb.Fixture, error), key string) (int, error) {
	var jobs []int64
	err := q.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		fixtures, err := find(tx.Fixtures, ctx, key)
		for i := 0; i < len(fixtures) && err == nil; i++ {
			var ended bool
			if ended, err = markFailed(ctx, tx, &fixtures[i], "the host cancelled it"); ended {
				jobs = append(jobs, fixtures[i].Job)
			}
		}
		return err
	})
	if err != nil || len(jobs) == 0 {
		return 0, err
	}
	held := q.held.now()
	for _, job := range jobs {
		if h := held[job]; h != nil {
			h.breakOff()
		}
	}
	q.config.Log.Info("the host cancelled games", "games", len(jobs))
	return len(jobs), nil
}
