// Package ladder runs contests without an end: it pairs bots, rates their games and ranks them.
// It plays no game.
package ladder

import (
	"cmp"
	"context"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const usualGamesPerHour, maxPlayingShown = 600, 20

var usualYardsticks = []string{"random", "simple", "expert:medium"}

// Service is safe for use by many goroutines.
type Service struct {
	db       *leaguedb.DB
	removing func(ctx context.Context, tx leaguedb.Tables, ladder int64) error
}

// NewService calls removing in the transaction that removes a ladder, while that is still there.
func NewService(db *leaguedb.DB, removing func(ctx context.Context, tx leaguedb.Tables, ladder int64) error) *Service {
	return &Service{db, removing}
}

// List lists the ladders, the oldest first.
func (s *Service) List(ctx context.Context, paging model.Paging) (model.Page[model.Ladder], error) {
	ladders, err := s.db.Read.Ladders.List(ctx, paging.From, paging.Limit+1)
	return model.PageOf(ladders, paging.Limit, func(l model.Ladder) int64 { return l.ID }), err
}

// Get describes one.
func (s *Service) Get(ctx context.Context, id int64) (state model.LadderState, err error) {
	if state.Ladder, err = s.db.Read.Ladders.Get(ctx, id); err != nil {
		return state, err
	}
	members, err := s.db.Read.Ratings.Members(ctx, id)
	if err != nil {
		return state, err
	}
	state.Yardsticks = []string{}
	for _, m := range members {
		if m.Yardstick {
			state.Yardsticks = append(state.Yardsticks, m.Name)
		}
	}
	fixtures, err := s.db.Read.Fixtures.OfLadder(ctx, id, maxPlayingShown)
	state.Playing = make([]model.Pending, len(fixtures))
	for i := range fixtures {
		state.Playing[i] = fixtures[i].Pending()
	}
	return state, err
}

// Games lists a ladder's games, the latest first.
func (s *Service) Games(ctx context.Context, id int64, paging model.Paging) (model.Page[model.Played], error) {
	if _, err := s.db.Read.Ladders.Get(ctx, id); err != nil {
		return model.Page[model.Played]{}, err
	}
	return s.db.Read.Results.OfLadder(ctx, id, paging)
}

// Add is for the host. Every bot starts on the new ladder.
func (s *Service) Add(ctx context.Context, caller model.Caller, wish model.NewLadder) (id int64, err error) {
	err = s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error {
		id, err = Insert(ctx, tx, wish)
		return err
	})
	return id, err
}

// Insert is [Service.Add] within a transaction.
func Insert(ctx context.Context, tx leaguedb.Tables, wish model.NewLadder) (id int64, err error) {
	l := model.Ladder{Seats: cmp.Or(wish.Seats, 2), GamesPerHour: cmp.Or(wish.GamesPerHour, usualGamesPerHour), Paused: wish.Paused}
	if l.Name, err = model.CleanTitle(wish.Name); err == nil {
		l.Rules, err = wish.Rules.Completed(l.Seats)
	}
	if err == nil {
		id, err = tx.Ladders.Insert(ctx, l)
	}
	if err == nil {
		err = tx.Ratings.JoinEveryBot(ctx, id)
	}
	if err != nil {
		return 0, err
	}
	if wish.Yardsticks == nil {
		wish.Yardsticks = usualYardsticks
	}
	return id, setYardsticks(ctx, tx, id, wish.Yardsticks)
}

func setYardsticks(ctx context.Context, tx leaguedb.Tables, ladder int64, names []string) error {
	err := tx.Ratings.DropYardsticks(ctx, ladder)
	for i := 0; i < len(names) && err == nil; i++ {
		var bot int64
		if bot, err = bots.Yardstick(ctx, tx, names[i]); err == nil {
			err = tx.Ratings.Join(ctx, ladder, bot)
		}
	}
	return err
}

// Change is for the host.
func (s *Service) Change(ctx context.Context, caller model.Caller, id int64, change model.LadderChange) error {
	return s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error {
		l, err := tx.Ladders.Get(ctx, id)
		if err != nil {
			return err
		}
		if change.GamesPerHour != nil && *change.GamesPerHour != l.GamesPerHour {
			l.GamesPerHour, l.DueMicros = *change.GamesPerHour, 0
		}
		model.Assign(&l.Paused, change.Paused)
		if l.Name, err = model.CleanTitle(*cmp.Or(change.Name, &l.Name)); err == nil {
			err = tx.Ladders.Save(ctx, l)
		}
		if err == nil && change.Yardsticks != nil {
			err = setYardsticks(ctx, tx, id, *change.Yardsticks)
		}
		return err
	})
}

// Remove is for the host. A ladder's ratings, results and unfinished games go with it; replays stay.
func (s *Service) Remove(ctx context.Context, caller model.Caller, id int64) error {
	return s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error {
		if err := s.removing(ctx, tx, id); err != nil {
			return err
		}
		return tx.Ladders.Remove(ctx, id)
	})
}

// SetPlaying puts a bot on a ladder or takes it off. It keeps its rating there.
func (s *Service) SetPlaying(ctx context.Context, caller model.Caller, ladder, bot int64, playing bool) error {
	return s.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		_, err := bots.Owned(ctx, tx, caller, bot)
		if err == nil {
			_, err = tx.Ladders.Get(ctx, ladder)
		}
		switch {
		case err != nil:
			return err
		case playing:
			return tx.Ratings.Join(ctx, ladder, bot)
		}
		return tx.Ratings.Leave(ctx, ladder, bot)
	})
}
