package leaguedb

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
)

// Tournaments is the tables tournaments and entrants.
type Tournaments struct{ conn }

func (t Tournaments) where(ctx context.Context, condition string, args ...any) ([]model.Tournament, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, found *model.Tournament) error {
		defer asPlayed(&found.Rules)
		return rows.Scan(&found.ID, &found.Name, asJSON{&found.Terms}, asTime{&found.Deadline}, &found.Status)
	}, `SELECT id, name, terms, deadline_ms, status FROM tournaments WHERE `+condition, args...)
}

// Get returns one.
func (t Tournaments) Get(ctx context.Context, id int64) (model.Tournament, error) {
	tournaments, err := t.where(ctx, `id = $1`, id)
	return only(tournaments, err, "tournament", id)
}

// List returns them, the newest first. Unless bot is 0, it returns those that the bot has entered.
func (t Tournaments) List(ctx context.Context, bot, from int64, limit int) ([]model.Tournament, error) {
	return t.where(ctx, `id <= $1 AND (id IN (SELECT tournament FROM entrants WHERE bot = $3) OR $3 = 0) ORDER BY id DESC LIMIT $2`, cmp.Or(from, math.MaxInt64), limit, bot)
}

// Due returns those that are running, or whose entry closes by a time.
func (t Tournaments) Due(ctx context.Context, by time.Time) ([]model.Tournament, error) {
	return t.where(ctx, `status = 'running' OR status = 'open' AND deadline_ms <= $1 ORDER BY id`, by.UnixMilli())
}

// Undrawn returns those that have not begun.
func (t Tournaments) Undrawn(ctx context.Context) ([]model.Tournament, error) {
	return t.where(ctx, `status NOT IN ('running', 'finished')`)
}

// Insert returns the new tournament's ID.
func (t Tournaments) Insert(ctx context.Context, wish model.NewTournament) (id int64, err error) {
	err = t.QueryRowContext(ctx, `INSERT INTO tournaments (name, terms, deadline_ms, status) VALUES ($1, $2, $3, $4) RETURNING id`,
		wish.Name, asJSON{wish.Terms}, wish.Deadline.UnixMilli(), model.TournamentOpen).Scan(&id)
	return id, err
}

// Save stores all of one.
func (t Tournaments) Save(ctx context.Context, now *model.Tournament) error {
	return t.exec(ctx, `UPDATE tournaments SET name = $2, deadline_ms = $3, status = $4, terms = $5 WHERE id = $1`,
		now.ID, now.Name, now.Deadline.UnixMilli(), now.Status, asJSON{now.Terms})
}

// Remove deletes a tournament with its results and fixtures.
func (t Tournaments) Remove(ctx context.Context, id int64) error {
	return t.remove(ctx, "tournament", id)
}

// Entrants returns them by seed, or before the draw in the order in which they joined the league.
func (t Tournaments) Entrants(ctx context.Context, id int64) ([]Contestant, error) {
	return store.Collect(ctx, t, scanContestant, `SELECT `+contestantColumns+` FROM entrants JOIN bots ON bots.id = bot WHERE tournament = $1 ORDER BY seed, bot`, id)
}

// Enter gives a bot a seed, which is 0 before the draw.
func (t Tournaments) Enter(ctx context.Context, id, bot int64, seed int) error {
	return t.exec(ctx, `INSERT INTO entrants (tournament, bot, seed) VALUES ($1, $2, $3) ON CONFLICT (tournament, bot) DO UPDATE SET seed = excluded.seed`, id, bot, seed)
}

// Withdraw is the opposite of [Tournaments.Enter].
func (t Tournaments) Withdraw(ctx context.Context, id, bot int64) error {
	return t.exec(ctx, `DELETE FROM entrants WHERE tournament = $1 AND bot = $2`, id, bot)
}
