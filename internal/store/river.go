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
	var driver riverdriver.Driver[*sql.Tx]
	switch {
	case s.sqlite:
		driver = riversqlite.New(s.writer)
	case s.listeners == nil:
		driver = riverdatabasesql.New(s.writer) // it polls
	default:
		driver = riverdatabasesql.NewWithPgxListener(s.writer, s.listeners)
	}
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		err = s.migrateAlone(ctx, func() error {
			_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%v: the queue's tables: %w", s, err)
	}
	return driver, nil
}
