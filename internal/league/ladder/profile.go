package ladder

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const (
	// A bot changes, and a page must stay quick, so its record is of its latest games.
	gamesInProfile = 2000
	pointsInCurve  = 200
)

// Profile describes a bot's games on a ladder.
func (s *Service) Profile(ctx context.Context, ladder, bot int64) (p model.Profile, err error) {
	results := s.db.Read.Results
	if p.Standing, p.Playing, err = s.findStanding(ctx, ladder, bot); err != nil {
		return p, err
	}
	if p.Curve, err = results.Curve(ctx, ladder, bot, p.Standing.Games/pointsInCurve+1, p.Standing.Games); err != nil {
		return p, err
	}
	if p.Rivals, err = results.Rivals(ctx, ladder, bot, gamesInProfile); err != nil {
		return p, err
	}
	games, err := results.Moves(ctx, ladder, bot, gamesInProfile)
	p.Games, p.Deaths, p.Latency = len(games), map[string]int{}, latencyIn(games)
	for _, game := range games {
		if game.Cause != "" {
			p.Deaths[string(game.Cause)]++
		}
	}
	return p, err
}

func (s *Service) findStanding(ctx context.Context, ladder, bot int64) (_ model.Standing, playing bool, err error) {
	standings, err := s.AllStandings(ctx, ladder)
	if err != nil {
		return model.Standing{}, false, err
	}
	if i := slices.IndexFunc(standings, func(s model.Standing) bool { return s.Bot.ID == bot }); i >= 0 {
		return standings[i], true, nil
	}
	b, err := s.db.Read.Bots.Get(ctx, bot)
	if err != nil {
		return model.Standing{}, false, err
	}
	left, err := s.db.Read.Ratings.Tallies(ctx, ladder, bot)
	return standingOf(b.Badge, cmp.Or(left[bot], leaguedb.Tally{Rating: stats.NewRating()})), false, err
}

func latencyIn(games []leaguedb.Placing) (l model.Latency) {
	var all stats.Latencies
	for _, game := range games {
		l.Timeouts, l.Faults = l.Timeouts+game.Timeouts, l.Faults+game.Faults
		for ms, moves := range game.Latencies {
			all.AddMany(time.Duration(ms)*time.Millisecond, moves)
			l.Moves += moves
		}
	}
	l.MedianMs, l.P99Ms, l.MaxMs = all.Quantile(0.5).Milliseconds(), all.Quantile(0.99).Milliseconds(), all.Max().Milliseconds()
	return l
}
