package league

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

// These are for the host, whom the caller must check for.

// Backlog is the games that have yet to end.
type Backlog struct {
	Games []Waiting `json:"games" doc:"Those that are running, and then the others; guests' come first, and then the oldest"`
	Total int       `json:"total" doc:"Beyond the limit too"`
}

// Waiting is a game of the backlog.
type Waiting struct {
	Pending
	Address string `json:"address,omitempty" doc:"Of the guest who queued it"`
}

const unfinished = `status IN ('queued', 'running')`

// Backlog lists some of them.
func (l *League) Backlog(ctx context.Context, limit int) (b Backlog, err error) {
	fixtures, err := loadFixtures(ctx, l.read, unfinished+` ORDER BY status DESC, guest = '', job LIMIT $1`, limit)
	if err != nil {
		return b, err
	}
	b.Games = make([]Waiting, len(fixtures))
	for i, f := range fixtures {
		b.Games[i] = Waiting{f.pending(), f.guest}
	}
	return b, l.read.QueryRowContext(ctx, `SELECT count(*) FROM fixtures WHERE `+unfinished).Scan(&b.Total)
}

// Cancel ends a game with no result, or returns [ErrNotPending]. A tournament plays another in its place.
func (l *League) Cancel(ctx context.Context, id string) error {
	if !store.ValidID.MatchString(id) {
		return ErrNotPending
	}
	// A game that is stored needs no lock, or write, here: the disk may be full.
	if f, err := l.findFixture(ctx, id); err != nil || f.status == Failed {
		return cmp.Or(err, ErrNotPending)
	}
	cancelled, err := l.cancel(ctx, `id = $1`, id)
	if err == nil && cancelled == 0 {
		return ErrNotPending
	}
	return err
}

// CancelFrom is [League.Cancel] for all that an address, or a range of them, has queued.
func (l *League) CancelFrom(ctx context.Context, addresses string) error {
	within, err := visitor.ParseRange(addresses)
	if err != nil {
		return invalid(err)
	}
	guests, err := store.Collect(ctx, l.read, scanOne[string], `SELECT DISTINCT guest FROM fixtures WHERE guest <> ''`)
	total := 0
	for _, guest := range guests {
		if from, _ := visitor.ParseRange(guest); err == nil && from.Overlaps(within) {
			var cancelled int
			cancelled, err = l.cancel(ctx, `guest = $1`, guest)
			total += cancelled
		}
	}
	if err == nil && total == 0 {
		return refuse(NotFound, "no game from %s is running or waiting", visitor.Describe(within))
	}
	return err
}

// cancel stops this process's games at once. Another process finds its leases gone.
func (l *League) cancel(ctx context.Context, condition, argument string) (int, error) {
	var fixtures []fixture
	err := l.change(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		fixtures, err = loadFixtures(ctx, tx, unfinished+` AND `+condition, argument)
		for i := 0; i < len(fixtures) && err == nil; i++ {
			_, err = markFailed(ctx, tx, &fixtures[i], "the host cancelled it")
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	held := l.held.now()
	for _, f := range fixtures {
		if h := held[f.job]; h != nil {
			h.breakOff()
		}
	}
	if len(fixtures) > 0 {
		l.config.Log.Info("the host cancelled games", "games", len(fixtures))
	}
	return len(fixtures), nil
}
