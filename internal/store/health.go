package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// These errors are for players, so they say nothing of the server's files or network.
var (
	ErrDiskFull = errors.New("the server's disk is full")
	ErrFailing  = errors.New("the server's database is failing")
)

// Postgres's error codes.
const (
	postgresDiskFull = "53100"
	postgresReadOnly = "25006"
)

// Postgres does not say how much room it has, so its disk counts as full for this long after it said so.
const fullFor = 5 * time.Second

// ForPlayers returns ErrDiskFull or ErrFailing for an error of the store.
func ForPlayers(err error) error {
	if failed, ok := errors.AsType[*sqlite.Error](err); ok && failed.Code() == sqlite3.SQLITE_FULL {
		return ErrDiskFull
	}
	if failed, ok := errors.AsType[*pgconn.PgError](err); ok && failed.Code == postgresDiskFull || errors.Is(err, ErrDiskFull) {
		return ErrDiskFull
	}
	return ErrFailing
}

// Check returns why nothing could be stored now, or nil. It changes nothing.
func (s *Store) Check(ctx context.Context) error {
	if !s.hasRoom(fullBytes) {
		return fmt.Errorf("%w: less than 1 MB is free in %s", ErrDiskFull, s.folder)
	}
	if s.sqlite {
		// Its one writer may be busy, which is no fault.
		return s.reader.QueryRowContext(ctx, `SELECT chat FROM house_rules`).Scan(new(bool))
	}
	if time.Since(time.UnixMilli(s.fullAtMs.Load())) < fullFor {
		return fmt.Errorf("%w: Postgres has no room to write", ErrDiskFull)
	}
	// A read-only server refuses this, though it matches no row.
	_, err := s.writer.ExecContext(ctx, `UPDATE house_rules SET chat = chat WHERE FALSE`)
	return err
}

// Warnings are what the host should know of how the database was found at opening.
func (s *Store) Warnings() []string { return s.warnings }
