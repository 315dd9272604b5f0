package leaguedb

import (
	"context"
	"database/sql"
	"slices"

	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/snake"
)

// Placing is how one bot did in one game.
type Placing struct {
	Result, Bot      int64
	Seat, Place      int
	Cause            snake.Cause
	Timeouts, Faults int
	Latencies        map[int64]int // how many moves took each number of milliseconds
	// After has only the rating and the number of games. It is zero in a tournament.
	After Tally
}

// Results is the tables results and placings.
type Results struct{ conn }

// Insert returns the number of a fixture's result. A walkover's summary has only a time.
func (t Results) Insert(ctx context.Context, f *Fixture, s store.Summary) (result int64, err error) {
	err = t.QueryRowContext(ctx, `INSERT INTO results (game, ladder, tournament, match_number, turns, ended_ms) VALUES ($1, $2, $3, $4, $5, $6) RETURNING seq`,
		orNull(s.ID), orNull(f.Ladder), orNull(f.Tournament), f.Match, s.Turns, s.EndedAt.UnixMilli()).Scan(&result)
	return result, err
}

// InsertPlacings takes 0 for no ladder.
func (t Results) InsertPlacings(ctx context.Context, ladder int64, placings []Placing) error {
	rows := make([][]any, len(placings))
	for i, p := range placings {
		rows[i] = []any{p.Result, p.Seat, p.Bot, p.Place, string(p.Cause), p.Timeouts, p.Faults, asJSON{p.Latencies}, ladder, p.After.Games, p.After.Mu, p.After.Sigma}
	}
	values, args := valuesOf(rows...)
	return t.exec(ctx, `INSERT INTO placings (result, seat, bot, place, cause, timeouts, faults, latencies, ladder, nth, mu, sigma) VALUES `+values, args...)
}

// After returns some of a ladder's games that follow a result. Their placings lack the moves.
func (t Results) After(ctx context.Context, ladder, result int64, limit int) ([][]Placing, error) {
	placings, err := store.Collect(ctx, t, func(rows *sql.Rows, p *Placing) error {
		return rows.Scan(&p.Result, &p.Seat, &p.Bot, &p.Place, &p.After.Games, &p.After.Mu, &p.After.Sigma)
	}, `SELECT result, seat, bot, place, nth, mu, sigma FROM placings
		WHERE result IN (SELECT seq FROM results WHERE ladder = $1 AND seq > $2 ORDER BY seq LIMIT $3) ORDER BY result, seat`, ladder, result, limit)
	return slices.Collect(runsOf(placings, func(p Placing) int64 { return p.Result })), err
}

// Correct stores a placing's After.
func (t Results) Correct(ctx context.Context, p Placing) error {
	return t.exec(ctx, `UPDATE placings SET nth = $3, mu = $4, sigma = $5 WHERE result = $1 AND seat = $2`, p.Result, p.Seat, p.After.Games, p.After.Mu, p.After.Sigma)
}

// Decided is a finished game of a tournament.
type Decided struct {
	Match  int
	Game   string // empty for a walkover
	Winner int64  // a bot, or 0
}

// OfTournament returns a tournament's games, in the order in which they ended.
func (t Results) OfTournament(ctx context.Context, tournament int64) ([]Decided, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, d *Decided) error { return rows.Scan(&d.Match, &d.Game, &d.Winner) },
		`SELECT match_number, coalesce(game, ''), (SELECT CASE WHEN count(*) = 1 THEN max(bot) ELSE 0 END FROM placings WHERE result = seq AND place = 1)
		FROM results WHERE tournament = $1 ORDER BY seq`, tournament)
}
