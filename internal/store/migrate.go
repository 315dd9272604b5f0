package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
)

// Users' databases have run these, so add new ones and never edit one.
//
//go:embed migrations
var migrations embed.FS

const versionTable = "coil_versions"

func (s *Store) migrator() (*goose.Provider, error) {
	dialect, folder := goose.DialectSQLite3, "migrations/sqlite"
	if !s.sqlite {
		dialect, folder = goose.DialectPostgres, "migrations/postgres"
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, s.writer, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
}

// migrateAlone lets one machine migrate at a time. A transaction holds the lock, because behind
// a pooler a session cannot. Those who wait hold no connection, which the migration may need.
func (s *Store) migrateAlone(ctx context.Context, migrate func() error) error {
	const pause, patience = 100 * time.Millisecond, 5 * time.Minute
	if s.sqlite {
		return migrate()
	}
	for began := time.Now(); time.Since(began) < patience; time.Sleep(pause) {
		var locked bool
		err := s.inTransaction(ctx, func(tx *sql.Tx) error {
			if err := tx.QueryRowContext(ctx, `SELECT pg_try_advisory_xact_lock($1)`, migrationLock).Scan(&locked); err != nil || !locked {
				return err
			}
			return migrate()
		})
		if locked || err != nil {
			return err
		}
	}
	return fmt.Errorf("another Coil has been migrating the database for %v", patience)
}

// checkVersion refuses a database of a newer Coil. It only reads, which goose would not.
func (s *Store) checkVersion(ctx context.Context) error {
	exists := "SELECT count(to_regclass($1))"
	if s.sqlite {
		exists = "SELECT count(*) FROM sqlite_schema WHERE name = $1"
	}
	var tables, version int64
	if err := s.reader.QueryRowContext(ctx, exists, versionTable).Scan(&tables); err != nil || tables == 0 {
		return err
	}
	if err := s.reader.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version); err != nil {
		return err
	}
	migrator, err := s.migrator()
	if err != nil {
		return err
	}
	if sources := migrator.ListSources(); version > sources[len(sources)-1].Version {
		return fmt.Errorf("the database is of version %d, but this Coil knows only up to version %d; use a newer Coil. Nothing was changed",
			version, sources[len(sources)-1].Version)
	}
	return nil
}

// finishOpening migrates, unless opening has failed already.
func (s *Store) finishOpening(ctx context.Context, err error) (*Store, error) {
	s.exclusive = make(chan struct{}, 1)
	var migrator *goose.Provider
	if err == nil {
		migrator, err = s.migrator()
	}
	if err == nil {
		err = s.migrateAlone(ctx, func() error {
			_, err := migrator.Up(ctx)
			return err
		})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%v: %w", s, err), s.Close())
	}
	return s, nil
}
