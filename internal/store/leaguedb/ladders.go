package leaguedb

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
)

// Ladders is the table ladders.
type Ladders struct{ conn }

func (t Ladders) where(ctx context.Context, condition string, args ...any) ([]model.Ladder, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, l *model.Ladder) error {
		defer asPlayed(&l.Rules)
		return rows.Scan(&l.ID, &l.Name, asJSON{&l.Rules}, &l.Seats, &l.GamesPerHour, &l.Paused, &l.Games, &l.DueMicros)
	}, `SELECT id, name, rules, seats, games_per_hour, paused,
		(SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM ratings WHERE ladder = ladders.id) / seats, due_us FROM ladders WHERE `+condition, args...)
}

// Get returns one.
func (t Ladders) Get(ctx context.Context, id int64) (model.Ladder, error) {
	ladders, err := t.where(ctx, `id = $1`, id)
	return only(ladders, err, "ladder", id)
}

// List returns ladders, the oldest first.
func (t Ladders) List(ctx context.Context, from int64, limit int) ([]model.Ladder, error) {
	return t.where(ctx, `id >= $1 ORDER BY id LIMIT $2`, from, limit)
}

// Due returns those that may start a game, the one that has waited longest first.
func (t Ladders) Due(ctx context.Context, now time.Time) ([]model.Ladder, error) {
	return t.where(ctx, `NOT paused AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
}

// AllRules returns those of every ladder.
func (t Ladders) AllRules(ctx context.Context) ([]model.Rules, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, r *model.Rules) error { return rows.Scan(asJSON{r}) }, `SELECT rules FROM ladders`)
}

// Insert returns the new ladder's ID.
func (t Ladders) Insert(ctx context.Context, l model.Ladder) (id int64, err error) {
	err = t.QueryRowContext(ctx, `INSERT INTO ladders (name, rules, seats, games_per_hour, paused) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		l.Name, asJSON{l.Rules}, l.Seats, l.GamesPerHour, l.Paused).Scan(&id)
	return id, err
}

// Save stores what can change.
func (t Ladders) Save(ctx context.Context, l model.Ladder) error {
	return t.exec(ctx, `UPDATE ladders SET name = $2, games_per_hour = $3, paused = $4, due_us = $5 WHERE id = $1`, l.ID, l.Name, l.GamesPerHour, l.Paused, l.DueMicros)
}

// Remove deletes a ladder with its ratings, results and fixtures.
func (t Ladders) Remove(ctx context.Context, id int64) error { return t.remove(ctx, "ladder", id) }
