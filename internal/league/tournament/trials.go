package tournament

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const (
	// A tournament that starts by its deadline has its entrants tried this long before.
	triedAhead  = 5 * time.Minute
	triedAtOnce = 64
)

// TryEntrants tries all who would play, so that the tournament's state names those that are down.
func (s *Service) TryEntrants(ctx context.Context, caller model.Caller, id int64) error {
	if err := caller.MustBeHost(); err != nil {
		return err
	}
	t, err := loadUndrawn(ctx, s.db.Read, id)
	if err != nil {
		return err
	}
	return s.tryField(ctx, t, time.Now())
}

// TryComingEntrants is [Service.TryEntrants] for each tournament that is about to begin.
func (s *Service) TryComingEntrants(ctx context.Context) error {
	soon, err := s.db.Read.Tournaments.Due(ctx, time.Now().Add(triedAhead))
	for _, t := range soon {
		if t.Status == model.TournamentOpen {
			err = errors.Join(err, s.tryField(ctx, &t, t.Deadline.Add(-triedAhead)))
		}
	}
	return err
}

// tryField passes over those that have been tried since a time.
func (s *Service) tryField(ctx context.Context, t *model.Tournament, since time.Time) error {
	field, err := fieldFor(ctx, s.db.Read, t)
	if err != nil {
		return err
	}
	rows, err := s.rowsOf(ctx, field)
	var trying errgroup.Group
	trying.SetLimit(triedAtOnce)
	for _, b := range rows {
		if players.IsURL(b.Address) && b.Trial.At.Before(since) {
			trying.Go(func() error { return s.bots.Retry(ctx, &b) })
		}
	}
	return errors.Join(err, trying.Wait())
}

func (s *Service) rowsOf(ctx context.Context, field []leaguedb.Contestant) ([]leaguedb.Bot, error) {
	ids := make([]int64, len(field))
	for i, c := range field {
		ids[i] = c.ID
	}
	return s.db.Read.Bots.Among(ctx, ids)
}

// downAmong returns those that failed their latest trial, or are failing their games.
func (s *Service) downAmong(ctx context.Context, field []leaguedb.Contestant) (down []model.Badge, err error) {
	rows, err := s.rowsOf(ctx, field)
	for _, b := range rows {
		if b.Trial.Problem != "" || b.Reason != "" {
			down = append(down, b.Badge)
		}
	}
	return down, err
}
