package ladder

import (
	"cmp"
	"context"
	"slices"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// Rate counts a game's placings, and sets their After.
func Rate(ctx context.Context, tx leaguedb.Tables, ladder int64, game []leaguedb.Placing) error {
	seated := make([]int64, len(game))
	for seat, p := range game {
		seated[seat] = p.Bot
	}
	all, err := tx.Ratings.Tallies(ctx, ladder, seated...)
	if err != nil {
		return err
	}
	count(all, game)
	return tx.Ratings.Save(ctx, ladder, all)
}

// count adds a game to the tallies, and sets its placings' After. Live games and rebuilding share it.
func count(all leaguedb.Tallies, game []leaguedb.Placing) {
	before, places := make([]stats.Rating, len(game)), make([]int, len(game))
	for seat, p := range game {
		if before[seat], places[seat] = all[p.Bot].Rating, p.Place; all[p.Bot].Games == 0 {
			before[seat] = stats.NewRating()
		}
	}
	drawn := slices.Contains(places[slices.Index(places, 1)+1:], 1)
	for seat, rating := range stats.Rate(before, places) {
		p := &game[seat]
		t := all[p.Bot]
		t.Rating, t.Games, t.LastResult = rating, t.Games+1, p.Result
		switch {
		case p.Place == 1 && drawn:
			t.Draws++
		case p.Place == 1:
			t.Wins++
		}
		all[p.Bot], p.After = t, leaguedb.Tally{Rating: rating, Games: t.Games}
	}
}

func standingOf(bot model.Badge, t leaguedb.Tally) model.Standing {
	return model.Standing{
		Bot: bot, Rating: t.Cautious(), Mu: t.Mu, Sigma: t.Sigma,
		Games: t.Games, Wins: t.Wins, Draws: t.Draws, Losses: t.Games - t.Wins - t.Draws,
	}
}

// Table returns a ladder's ranked bots, the best first, and then the new ones.
func Table(ctx context.Context, db leaguedb.Tables, ladder int64) ([]model.Standing, error) {
	members, err := db.Ratings.Members(ctx, ladder)
	standings := make([]model.Standing, len(members))
	for i, m := range members {
		standings[i] = standingOf(m.Badge, m.Tally)
	}
	ranked := func(s model.Standing) int { return int(min(s.Games/gamesToRank, 1)) }
	slices.SortStableFunc(standings, func(a, b model.Standing) int { return cmp.Or(ranked(b)-ranked(a), cmp.Compare(b.Rating, a.Rating)) })
	for i := range standings {
		standings[i].Rank = (i + 1) * ranked(standings[i])
	}
	return standings, err
}

// AllStandings is [Table] for a ladder that must exist.
func (s *Service) AllStandings(ctx context.Context, ladder int64) ([]model.Standing, error) {
	if _, err := s.db.Read.Ladders.Get(ctx, ladder); err != nil {
		return nil, err
	}
	return Table(ctx, s.db.Read, ladder)
}

// Standings returns a part of a ladder's table.
func (s *Service) Standings(ctx context.Context, ladder int64, paging model.Paging) (model.Page[model.Standing], error) {
	all, err := s.AllStandings(ctx, ladder)
	rest := all[min(paging.From, int64(len(all))):]
	return model.PageOf(rest, paging.Limit, func(model.Standing) int64 { return paging.From + int64(paging.Limit) }), err
}
