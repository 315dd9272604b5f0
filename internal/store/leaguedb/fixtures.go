package leaguedb

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

// Fixtures is the tables fixtures and fixture_lines.
type Fixtures struct{ conn }

const unfinished = `status IN ('queued', 'running')`

func (t Fixtures) where(ctx context.Context, condition string, args ...any) ([]Fixture, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, f *Fixture) error { return f.scan(rows) }, `SELECT `+fixtureColumns+` FROM fixtures WHERE `+condition, args...)
}

// Find returns the one with an ID, or none.
func (t Fixtures) Find(ctx context.Context, id string) ([]Fixture, error) {
	return t.where(ctx, `id = $1`, id)
}

// OfLadder returns the oldest of a ladder's unfinished games.
func (t Fixtures) OfLadder(ctx context.Context, ladder int64, limit int) ([]Fixture, error) {
	return t.where(ctx, `ladder = $1 AND bots IS NOT NULL ORDER BY job LIMIT $2`, ladder, limit)
}

// OfTournament returns a tournament's unfinished games.
func (t Fixtures) OfTournament(ctx context.Context, tournament int64) ([]Fixture, error) {
	return t.where(ctx, `tournament = $1 AND bots IS NOT NULL`, tournament)
}

// OfGuest returns a guest's unfinished games.
func (t Fixtures) OfGuest(ctx context.Context, guest string) ([]Fixture, error) {
	return t.where(ctx, unfinished+` AND guest = $1`, guest)
}

// Guests returns the addresses that have unfinished games.
func (t Fixtures) Guests(ctx context.Context) ([]string, error) {
	return store.Collect(ctx, t, scanOne[string], `SELECT DISTINCT guest FROM fixtures WHERE guest <> ''`)
}

// Backlog returns the running games and then the others, guests' first.
func (t Fixtures) Backlog(ctx context.Context, limit int) ([]Fixture, error) {
	return t.where(ctx, unfinished+` ORDER BY status DESC, guest = '', job LIMIT $1`, limit)
}

// Count also counts a guest's unfinished games.
func (t Fixtures) Count(ctx context.Context, guest string) (queued, running, own int, err error) {
	err = t.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM fixtures WHERE status = 'queued'), (SELECT count(*) FROM fixtures WHERE status = 'running'),
		(SELECT count(*) FROM fixtures WHERE guest = $1 AND guest <> '')`, guest).Scan(&queued, &running, &own)
	return queued, running, own, err
}

// Booking is the part of an unfinished game that planning needs.
type Booking struct {
	Tournament int64
	Match      int
	Bots       []int64
}

// Bookings returns those of all ladders and tournaments.
func (t Fixtures) Bookings(ctx context.Context) ([]Booking, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, b *Booking) error { return rows.Scan(&b.Tournament, &b.Match, asJSON{&b.Bots}) },
		`SELECT coalesce(tournament, 0), match_number, bots FROM fixtures WHERE bots IS NOT NULL`)
}

// Insert queues one.
func (t Fixtures) Insert(ctx context.Context, f *Fixture) error {
	var bots any
	if ids := f.Bots(); ids != nil {
		bots = asJSON{ids}
	}
	return t.exec(ctx, `INSERT INTO fixtures (id, status, attempt, job, ladder, tournament, match_number, bots, guest, plan)
		VALUES ($1, 'queued', $2, $3, $4, $5, $6, $7, $8, $9)`, f.ID, f.Attempt, f.Job, orNull(f.Ladder), orNull(f.Tournament), f.Match, bots, f.Guest, asJSON{f.Plan})
}

// Finish deletes a fixture. It reports whether that attempt was still to end.
func (t Fixtures) Finish(ctx context.Context, f *Fixture) (bool, error) {
	return t.reaches(ctx, `DELETE FROM fixtures WHERE id = $1 AND attempt = $2 AND status <> 'failed'`, f.ID, f.Attempt)
}

// Fail keeps a fixture until a time, without its addresses. It reports whether that attempt was still to end.
func (t Fixtures) Fail(ctx context.Context, f *Fixture, failure string, until time.Time) (bool, error) {
	forgotten := Plan{Rules: f.Plan.Rules}
	for _, seat := range f.Plan.Seats {
		forgotten.Seats = append(forgotten.Seats, Seat{Name: seat.Name})
	}
	return t.reaches(ctx, `UPDATE fixtures SET status = 'failed', failure = $3, expires_ms = $4, bots = NULL, guest = '', plan = $5
		WHERE id = $1 AND attempt = $2 AND `+unfinished, f.ID, f.Attempt, failure, until.UnixMilli(), asJSON{forgotten})
}

// ForgetFailed deletes those whose time has passed.
func (t Fixtures) ForgetFailed(ctx context.Context, now time.Time) error {
	return t.exec(ctx, `DELETE FROM fixtures WHERE status = 'failed' AND expires_ms < $1`, now.UnixMilli())
}
