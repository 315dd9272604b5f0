package league

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coil-arena/coil/match"
)

const (
	// A tournament that starts by its deadline has its entrants tried this long before.
	rollCallAhead = 5 * time.Minute
	triedAtOnce   = 64
)

// TryEntrants tries all who would play, so that the tournament's state names those that are down.
func (l *League) TryEntrants(ctx context.Context, caller Caller, id int64) error {
	if err := caller.mustBeHost(); err != nil {
		return err
	}
	t, err := loadTournament(ctx, l.read, id)
	if err == nil {
		err = t.mustNotHaveBegun()
	}
	if err != nil {
		return err
	}
	return l.tryField(ctx, &t, time.Now())
}

func (l *League) tryComingEntrants(ctx context.Context) error {
	soon, err := loadTournaments(ctx, l.read, `status = 'open' AND deadline_ms <= $1`, time.Now().Add(rollCallAhead).UnixMilli())
	for _, t := range soon {
		err = errors.Join(err, l.tryField(ctx, &t, t.Deadline.Add(-rollCallAhead)))
	}
	return err
}

// tryField passes over those that have been tried since a time.
func (l *League) tryField(ctx context.Context, t *Tournament, since time.Time) error {
	field, err := fieldFor(ctx, l.read, t)
	if err != nil {
		return err
	}
	bots, err := l.rowsOf(ctx, field)
	var trying errgroup.Group
	trying.SetLimit(triedAtOnce)
	for _, b := range bots {
		if match.IsURL(b.address) && b.trial.At.Before(since) {
			trying.Go(func() error { return l.retry(ctx, &b) })
		}
	}
	return errors.Join(err, trying.Wait())
}

func (l *League) rowsOf(ctx context.Context, field []player) ([]botRow, error) {
	ids := make([]int64, len(field))
	for i, p := range field {
		ids[i] = p.ID
	}
	return loadBots(ctx, l.read, `id IN `+listOf(ids)+` ORDER BY id`)
}

// downAmong returns those that failed their latest trial, or are failing their games.
func (l *League) downAmong(ctx context.Context, field []player) (down []Badge, err error) {
	bots, err := l.rowsOf(ctx, field)
	for _, b := range slices.DeleteFunc(bots, func(b botRow) bool { return b.trial.Problem == "" && b.reason == "" }) {
		down = append(down, b.Badge)
	}
	return down, err
}
