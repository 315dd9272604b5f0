package ladder

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// Rebuild works a ladder's ratings out again from its results, in the order of their rating.
func (s *Service) Rebuild(ctx context.Context, caller model.Caller, ladder int64) (rebuilt model.Rebuilt, err error) {
	if err := caller.MustBeHost(); err != nil {
		return rebuilt, err
	}
	// Most of the reading is done before the league is locked.
	r := recount{ladder: ladder, tallies: leaguedb.Tallies{}}
	if err := r.catchUp(ctx, s.db.Read); err != nil {
		return rebuilt, err
	}
	err = s.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		if _, err := tx.Ladders.Get(ctx, ladder); err != nil {
			return err
		}
		if err := r.catchUp(ctx, tx); err != nil {
			return err
		}
		rebuilt.Games = r.games
		rebuilt.Corrected, err = r.save(ctx, tx)
		return err
	})
	return rebuilt, err
}

// recount rates a ladder's results from the first.
type recount struct {
	ladder, lastResult, games int64
	tallies                   leaguedb.Tallies
	wrong                     []leaguedb.Placing // with the right After
}

func (r *recount) catchUp(ctx context.Context, db leaguedb.Tables) error {
	const resultsAtOnce = 5000
	for {
		games, err := db.Results.After(ctx, r.ladder, r.lastResult, resultsAtOnce)
		if err != nil || len(games) == 0 {
			return err
		}
		for _, stored := range games {
			right := slices.Clone(stored)
			count(r.tallies, right)
			for seat := range right {
				if differ(stored[seat].After, right[seat].After) {
					r.wrong = append(r.wrong, right[seat])
				}
			}
			r.lastResult, r.games = stored[0].Result, r.games+1
		}
	}
}

// differ allows for processors that round differently.
func differ(a, b leaguedb.Tally) bool {
	near := math.Abs(a.Mu-b.Mu)+math.Abs(a.Sigma-b.Sigma) < 1e-9
	a.Rating = b.Rating
	return !near || a != b
}

func (r *recount) save(ctx context.Context, tx leaguedb.Tables) (corrected int, err error) {
	stored, err := tx.Ratings.Tallies(ctx, r.ladder)
	if err != nil {
		return 0, err
	}
	for bot, was := range stored {
		if right := cmp.Or(r.tallies[bot], leaguedb.Tally{Rating: stats.NewRating()}); differ(was, right) {
			corrected++
			if err := tx.Ratings.Save(ctx, r.ladder, leaguedb.Tallies{bot: right}); err != nil {
				return 0, err
			}
		}
	}
	for _, p := range r.wrong {
		if err := tx.Results.Correct(ctx, p); err != nil {
			return 0, err
		}
	}
	return corrected, nil
}
