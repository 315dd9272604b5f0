// Package store keeps games, reviews, high scores, bans, parked rooms and servers' leases, in SQLite or Postgres.
//
// One set of queries serves both. It has the schema of the league's tables too, but knows
// nothing of their meaning, nor of rooms or HTTP.
package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"
)

// ErrNotFound is the error for a game that is not stored.
var ErrNotFound = errors.New("there is no such game")

// Store is an open database. It is safe for use by many goroutines.
type Store struct {
	// SQLite has one connection that writes, and a pool that reads. In Postgres they are one pool.
	writer, reader *sql.DB
	sqlite         bool
	where          string
	exclusive      chan struct{}
	warnings       []string

	folder string       // empty unless SQLite is on disk
	inUse  *flock.Flock // tells other servers that this one has the folder

	listeners *pgxpool.Pool // for Postgres's notifications; nil behind a pooler
	leases    *sql.DB       // one connection to Postgres, so that renewing waits for no other query
	fullAtMs  atomic.Int64  // when Postgres last said that its disk is full
}

// String says where the data is, without any password.
func (s *Store) String() string { return s.where }

// Close waits for queries that have started.
func (s *Store) Close() error {
	if s.listeners != nil {
		s.listeners.Close()
	}
	if s.leases != nil {
		defer s.leases.Close()
	}
	if s.inUse != nil {
		defer s.inUse.Close()
	}
	return errors.Join(s.reader.Close(), s.writer.Close())
}

func (s *Store) inTransaction(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	// Also after a panic, which would otherwise keep SQLite's one writer. After a full disk it has rolled back by itself.
	defer func() { _ = tx.Rollback() }()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Collect runs a query, and scans each of its rows.
func Collect[T any](ctx context.Context, db Querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []T{}
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		found = append(found, item)
	}
	return found, rows.Err()
}
