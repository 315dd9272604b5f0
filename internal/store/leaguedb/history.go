package leaguedb

import (
	"cmp"
	"context"
	"database/sql"
	"math"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
)

// OfLadder lists a ladder's games, the latest first.
func (t Results) OfLadder(ctx context.Context, ladder int64, paging model.Paging) (model.Page[model.Played], error) {
	return t.page(ctx, paging, `SELECT seq FROM results WHERE ladder = $3 AND seq <= $1 ORDER BY seq DESC LIMIT $2`, ladder)
}

// OfBot lists a bot's games, the latest first.
func (t Results) OfBot(ctx context.Context, bot int64, filter model.GameFilter, paging model.Paging) (model.Page[model.Played], error) {
	const anyLadder = -1
	ladder, bestPlace := cmp.Or(filter.Ladder, anyLadder), 1
	if filter.Tournaments {
		ladder = 0
	}
	if filter.Lost {
		bestPlace = 2
	}
	return t.page(ctx, paging, `SELECT result FROM placings
		WHERE bot = $3 AND result <= $1 AND (ladder = $4 OR $4 < 0) AND place >= $5 ORDER BY result DESC LIMIT $2`, bot, ladder, bestPlace)
}

// page returns the games whose seq a query selects. Its own arguments start at $3.
func (t Results) page(ctx context.Context, paging model.Paging, chosen string, args ...any) (model.Page[model.Played], error) {
	seats, err := store.Collect(ctx, t, func(rows *sql.Rows, p *model.Played) error {
		p.Seats = make([]model.Placing, 1)
		s := &p.Seats[0]
		return rows.Scan(badgeFields(&s.Bot, &s.Place, &s.Cause, &p.Seq, &p.Game, &p.Ladder, &p.Tournament, &p.Turns, asTime{&p.EndedAt})...)
	}, `SELECT `+badgeColumns+`, place, cause, results.seq, coalesce((SELECT id FROM games WHERE games.id = results.game), ''),
			placings.ladder, coalesce(tournament, 0), turns, ended_ms
		FROM results JOIN placings ON result = results.seq JOIN bots ON bots.id = bot
		WHERE results.seq IN (`+chosen+`) ORDER BY results.seq DESC, seat`, append([]any{cmp.Or(paging.From, math.MaxInt64), paging.Limit + 1}, args...)...)
	games, seq := []model.Played{}, func(p model.Played) int64 { return p.Seq }
	for run := range runsOf(seats, seq) {
		for _, other := range run[1:] {
			run[0].Seats = append(run[0].Seats, other.Seats...)
		}
		games = append(games, run[0])
	}
	return model.PageOf(games, paging.Limit, seq), err
}

// Curve returns a bot's rating after its first game, its last, and every so many between.
func (t Results) Curve(ctx context.Context, ladder, bot, every, last int64) ([]model.RatingPoint, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, point *model.RatingPoint) error {
		var r stats.Rating
		err := rows.Scan(&point.Games, asTime{&point.At}, &r.Mu, &r.Sigma)
		point.Rating, point.Mu = r.Cautious(), r.Mu
		return err
	}, `SELECT nth, ended_ms, mu, sigma FROM placings JOIN results ON seq = result
		WHERE bot = $1 AND placings.ladder = $2 AND (nth % $3 = 0 OR nth = 1 OR nth = $4) ORDER BY result`, bot, ladder, every, last)
}

const latestPlacings = `(SELECT * FROM placings WHERE bot = $1 AND ladder = $2 ORDER BY result DESC LIMIT $3) AS mine`

// Rivals returns whom a bot met in its latest games, the most met first.
func (t Results) Rivals(ctx context.Context, ladder, bot int64, games int) ([]model.Rivalry, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, r *model.Rivalry) error {
		return rows.Scan(badgeFields(&r.Bot, &r.Wins, &r.Draws, &r.Losses)...)
	}, `SELECT `+badgeColumns+`, count(*) FILTER (WHERE mine.place < theirs.place), count(*) FILTER (WHERE mine.place = theirs.place),
			count(*) FILTER (WHERE mine.place > theirs.place)
		FROM `+latestPlacings+` JOIN placings AS theirs ON theirs.result = mine.result AND theirs.seat <> mine.seat JOIN bots ON bots.id = theirs.bot
		GROUP BY bots.id ORDER BY count(*) DESC, bots.id`, bot, ladder, games)
}

// Moves returns a bot's latest placings, with only what they say of its moves and its end.
func (t Results) Moves(ctx context.Context, ladder, bot int64, games int) ([]Placing, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, p *Placing) error {
		return rows.Scan(&p.Cause, &p.Timeouts, &p.Faults, asJSON{&p.Latencies})
	}, `SELECT cause, timeouts, faults, latencies FROM `+latestPlacings, bot, ladder, games)
}
