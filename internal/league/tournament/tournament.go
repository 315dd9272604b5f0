// Package tournament runs contests of duels or heats: entry, the draw, and which game comes next.
// Package bracket has their arithmetic. It plays no game.
package tournament

import (
	"cmp"
	"context"
	"time"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const usualReplays = 3

// Service is safe for use by many goroutines.
type Service struct {
	db   *leaguedb.DB
	bots *bots.Registry
}

// NewService tries entrants through the registry.
func NewService(db *leaguedb.DB, registry *bots.Registry) *Service { return &Service{db, registry} }

func bracketOf(t *model.Tournament) bracket.Terms {
	return bracket.Terms{Format: t.Format, BestOf: t.BestOf, Replays: *t.Replays, Seats: t.Seats}
}

// List lists them, the newest first. Unless bot is 0, it lists those that the bot has entered.
func (s *Service) List(ctx context.Context, bot int64, paging model.Paging) (model.Page[model.Tournament], error) {
	tournaments, err := s.db.Read.Tournaments.List(ctx, bot, paging.From, paging.Limit+1)
	return model.PageOf(tournaments, paging.Limit, func(t model.Tournament) int64 { return t.ID }), err
}

// Add is for the host.
func (s *Service) Add(ctx context.Context, caller model.Caller, t model.NewTournament) (id int64, err error) {
	err = s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error {
		if t.Name, err = model.CleanTitle(t.Name); err == nil {
			err = checkDeadline(t.Deadline)
		}
		if err == nil {
			t.Rules, err = t.Rules.Completed(max(t.Seats, 2))
		}
		if err == nil && t.Seats > 2 && t.Format == bracket.RoundRobin {
			err = model.Refuse(model.Invalid, "a round robin is played in duels; choose elimination for four snakes in a game")
		}
		if err == nil {
			t.SeedFrom, err = seedingLadder(ctx, tx, t.SeedFrom)
		}
		if err != nil {
			return err
		}
		t.SeedOrder = nil
		t.Format, t.BestOf, t.Replays = cmp.Or(t.Format, bracket.Elimination), cmp.Or(t.BestOf, 1), cmp.Or(t.Replays, new(usualReplays))
		id, err = tx.Tournaments.Insert(ctx, t)
		return err
	})
	return id, err
}

// seedingLadder returns the one that is wished for, or else the oldest, or else 0.
func seedingLadder(ctx context.Context, tx leaguedb.Tables, wish int64) (int64, error) {
	if wish != 0 {
		_, err := tx.Ladders.Get(ctx, wish)
		if model.IsRefusal(err) {
			err = model.Refuse(model.Invalid, "seedFrom: %v", err)
		}
		return wish, err
	}
	oldest, err := tx.Ladders.List(ctx, 0, 1)
	if len(oldest) == 0 {
		return 0, err
	}
	return oldest[0].ID, err
}

func checkDeadline(deadline time.Time) error {
	switch until := time.Until(deadline); {
	case until <= 0:
		return model.Refuse(model.Invalid, "the deadline, %s, has passed; choose a later one, and start the tournament early if need be", deadline.Format("2006-01-02 15:04 (UTC-07:00)"))
	case until > 10*365*24*time.Hour:
		return model.Refuse(model.Invalid, "the deadline is more than ten years away")
	}
	return nil
}

// Change is for the host.
func (s *Service) Change(ctx context.Context, caller model.Caller, id int64, change model.TournamentChange) error {
	return s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error {
		t, err := tx.Tournaments.Get(ctx, id)
		if err == nil {
			t.Name, err = model.CleanTitle(*cmp.Or(change.Name, &t.Name))
		}
		if err == nil && change.Deadline != nil {
			err = cmp.Or(mustNotHaveBegun(&t), checkDeadline(*change.Deadline))
			t.Deadline, t.Status = *change.Deadline, model.TournamentOpen
		}
		if err != nil {
			return err
		}
		return tx.Tournaments.Save(ctx, &t)
	})
}

func mustNotHaveBegun(t *model.Tournament) error {
	if t.Status == model.TournamentRunning || t.Status == model.TournamentFinished {
		return model.Refuse(model.Conflict, "%s has begun already", t.Name)
	}
	return nil
}

func loadUndrawn(ctx context.Context, db leaguedb.Tables, id int64) (*model.Tournament, error) {
	t, err := db.Tournaments.Get(ctx, id)
	return &t, cmp.Or(err, mustNotHaveBegun(&t))
}

// Remove is for the host. A tournament's results and unfinished games go with it; replays stay.
func (s *Service) Remove(ctx context.Context, caller model.Caller, id int64) error {
	return s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error { return tx.Tournaments.Remove(ctx, id) })
}
