package store

import (
	"context"
	"database/sql"
	"time"
)

// Package leaguedb has the league's queries. This file has what they need that differs between the engines.

// Keys of Postgres's advisory locks.
const (
	leagueLock    = 0x636f696c01
	migrationLock = 0x636f696c02
	startLock     = 0x636f696c03
	importLocks   = 0x636f696c // the first of two keys
)

// takeLock has Postgres drop a machine that freezes while it has the lock.
const takeLock = `SELECT set_config('idle_in_transaction_session_timeout', '10s', true), pg_advisory_xact_lock($1)`

// lockPatience bounds the wait for a database that has gone silent.
const lockPatience = time.Minute

// Querier is a database, or a transaction in one.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Reader returns connections that must only read.
func (s *Store) Reader() Querier { return s.reader }

// Writer returns connections for single statements that write.
func (s *Store) Writer() *sql.DB { return s.writer }

// NowMs returns SQL for the database's clock, on which all machines agree.
func (s *Store) NowMs() string {
	if s.sqlite {
		return "CAST(unixepoch('subsec') * 1000 AS BIGINT)"
	}
	return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)"
}

// Exclusively runs a transaction while no other such runs, on any machine.
func (s *Store) Exclusively(ctx context.Context, work func(context.Context, *sql.Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	// Those who wait here hold no connection.
	select {
	case s.exclusive <- struct{}{}:
		defer func() { <-s.exclusive }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		if !s.sqlite {
			if _, err := tx.ExecContext(ctx, takeLock, leagueLock); err != nil {
				return err
			}
		}
		return work(ctx, tx)
	})
}

// AwaitTurnToStart keeps other servers on a Postgres from starting, until done is called.
func (s *Store) AwaitTurnToStart(ctx context.Context) (done func(), err error) {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	if _, err := tx.ExecContext(ctx, takeLock, startLock); err != nil {
		_ = tx.Rollback()
		return nil, err
	}
	return func() { _ = tx.Rollback() }, nil
}
