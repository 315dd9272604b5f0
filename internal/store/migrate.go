package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// Users' databases have run these, so add new ones and never edit one.
//
//go:embed migrations
var migrations embed.FS

const versionTable = "coil_versions"

func (s *Store) migrator() (*goose.Provider, error) {
	dialect, folder := goose.DialectSQLite3, "migrations/sqlite"
	options := []goose.ProviderOption{goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true)}
	if !s.sqlite {
		// Several machines may start at once. Those that wait look every second, for five minutes.
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
		if err != nil {
			return nil, err
		}
		dialect, folder, options = goose.DialectPostgres, "migrations/postgres", append(options, goose.WithSessionLocker(locker))
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, s.writer, files, options...)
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
		_, err = migrator.Up(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%v: %w", s, err), s.Close())
	}
	return s, nil
}
