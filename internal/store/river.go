package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// RiverDriver brings River's own tables up to date, and returns its way into this database.
// It shares the store's connections, so that a job and its game are written in one transaction.
func (s *Store) RiverDriver(ctx context.Context) (riverdriver.Driver[*sql.Tx], error) {
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(s.writer)
	if !s.sqlite {
		driver = riverdatabasesql.NewWithPgxListener(s.writer, s.listeners)
		// Several machines may start at once. River's steps cannot share a transaction, so this one only holds the lock.
		lock, err := s.writer.BeginTx(ctx, nil)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", s, err)
		}
		defer func() { _ = lock.Rollback() }()
		if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
			return nil, fmt.Errorf("%v: %w", s, err)
		}
	}
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%v: the queue's tables: %w", s, err)
	}
	return driver, nil
}
