package store

import (
	"context"
	"database/sql"
	"time"
)

// The queries of this file and of holders.go are for Postgres. Each is one statement, so that a
// server that freezes holds no lock.

// Server is one of those that share the database.
type Server struct {
	ID, Address, Secret string
	Status              string // JSON
	// Expired is set once its lease has run out, though the database was there to renew it.
	Expired bool
}

// AddServer gives a server its lease.
func (s *Store) AddServer(ctx context.Context, server Server, lease time.Duration) error {
	_, err := s.leases.ExecContext(ctx, `INSERT INTO servers (id, address, secret, status, expires_ms) VALUES ($1, $2, $3, $4, `+s.NowMs()+` + $5)`,
		server.ID, server.Address, server.Secret, server.Status, lease.Milliseconds())
	return err
}

// RenewServer reports false if the server has been removed, and so holds nothing.
func (s *Store) RenewServer(ctx context.Context, id, status string, lease time.Duration) (renewed bool, err error) {
	result, err := s.leases.ExecContext(ctx, `UPDATE servers SET status = $2, expires_ms = `+s.NowMs()+` + $3 WHERE id = $1`, id, status, lease.Milliseconds())
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// Servers lists them all.
func (s *Store) Servers(ctx context.Context, lease time.Duration) ([]Server, error) {
	return Collect(ctx, s.leases, func(rows *sql.Rows, server *Server) error {
		return rows.Scan(&server.ID, &server.Address, &server.Secret, &server.Status, &server.Expired)
	}, `SELECT id, address, secret, status, expires_ms < `+s.NowMs()+` AND pg_postmaster_start_time() < now() - make_interval(secs => $1)
		FROM servers ORDER BY id`, lease.Seconds())
}

// RemoveServer frees a server's arenas, and parks its rooms.
func (s *Store) RemoveServer(ctx context.Context, id string) error {
	_, err := s.leases.ExecContext(ctx, `DELETE FROM servers WHERE id = $1`, id)
	return err
}

// EvictServer is [Store.RemoveServer], unless the server has renewed its lease after all.
func (s *Store) EvictServer(ctx context.Context, id string) (evicted bool, err error) {
	result, err := s.leases.ExecContext(ctx, `DELETE FROM servers WHERE id = $1 AND expires_ms < `+s.NowMs(), id)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
