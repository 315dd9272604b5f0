// Package leaguedb has every query of the league, by table. It decides nothing.
package leaguedb

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/rules"
)

// DB is the league's part of a store.
type DB struct {
	// Read only reads. Write is for single statements that need no lock.
	Read, Write Tables
	// Changed receives after a [DB.Change], unless it holds a signal already.
	Changed chan struct{}

	store *store.Store
}

// Tables are the queries, on some connections or in one transaction.
type Tables struct {
	Policy      Policies
	Bots        Bots
	Ladders     Ladders
	Ratings     Ratings
	Results     Results
	Tournaments Tournaments
	Fixtures    Fixtures
	Authors     Authors
	// Tx is nil outside a transaction. The job queue writes through it.
	Tx *sql.Tx
}

// Work is what a transaction does.
type Work func(ctx context.Context, tx Tables) error

// New needs no closing.
func New(s *store.Store) *DB {
	return &DB{
		Read: tablesOn(conn{Querier: s.Reader(), nowMs: s.NowMs()}), Write: tablesOn(conn{s.Writer(), s.Writer(), s.NowMs()}),
		Changed: make(chan struct{}, 1), store: s,
	}
}

func tablesOn(c conn) Tables {
	return Tables{Policy: Policies{c}, Bots: Bots{c}, Ladders: Ladders{c}, Ratings: Ratings{c}, Results: Results{c}, Tournaments: Tournaments{c}, Fixtures: Fixtures{c}, Authors: Authors{c}}
}

// Exclusively runs a transaction while no other of the league's runs, on any machine.
func (db *DB) Exclusively(ctx context.Context, work Work) error {
	return db.store.Exclusively(ctx, func(ctx context.Context, tx *sql.Tx) error {
		tables := tablesOn(conn{tx, tx, db.store.NowMs()})
		tables.Tx = tx
		return work(ctx, tables)
	})
}

// Change is [DB.Exclusively] for a transaction after which there may be games to plan.
func (db *DB) Change(ctx context.Context, work Work) error {
	err := db.Exclusively(ctx, work)
	select {
	case db.Changed <- struct{}{}:
	default:
	}
	return err
}

// ChangeAsHost is [DB.Change] if the caller is the host.
func (db *DB) ChangeAsHost(ctx context.Context, caller model.Caller, work Work) error {
	if err := caller.MustBeHost(); err != nil {
		return err
	}
	return db.Change(ctx, work)
}

type conn struct {
	store.Querier
	writer interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	}
	nowMs string // SQL for the database's clock
}

func (c conn) exec(ctx context.Context, statement string, args ...any) error {
	_, err := c.writer.ExecContext(ctx, statement, args...)
	return err
}

// reaches is exec that reports whether the statement changed any row.
func (c conn) reaches(ctx context.Context, statement string, args ...any) (bool, error) {
	result, err := c.writer.ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// remove deletes a "ladder", a "tournament" or an "author". The schema deletes what belongs to it.
func (c conn) remove(ctx context.Context, kind string, id int64) error {
	deleted, err := store.Collect(ctx, c, scanOne[int64], `DELETE FROM `+kind+`s WHERE id = $1 RETURNING id`, id)
	_, err = only(deleted, err, kind, id)
	return err
}

// only takes the answer to a query by ID.
func only[T any](found []T, err error, what string, id int64) (none T, _ error) {
	switch {
	case err != nil:
		return none, err
	case len(found) == 0:
		return none, model.Refuse(model.NotFound, "there is no %s %d", what, id)
	}
	return found[0], nil
}

// asPlayed fills in what an earlier release did not store: it played every map with the standard damage.
func asPlayed(r *model.Rules) {
	r.HazardDamage = cmp.Or(r.HazardDamage, new(rules.Standard().HazardDamage))
}
