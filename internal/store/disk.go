package store

import (
	"context"
	"database/sql"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// SQLite writes even a deletion to its log first, so on a full disk it could free nothing.
// A reserve file holds the room for that, and is given up while games are deleted.
const (
	reserveName = "coil.reserve"
	// reserveBytes takes a checkpoint of a whole log, which is about 4 MB, and a deletion.
	reserveBytes = 8 << 20
	// With less than this free, deleting needs the reserve.
	tightBytes = 2 * reserveBytes
	// With less than this free, the disk counts as full.
	fullBytes = 1 << 20
)

// hasRoom is true where Coil cannot see the disk.
func (s *Store) hasRoom(bytes int64) bool {
	if s.folder == "" {
		return true
	}
	free, err := freeSpace(s.folder)
	return err != nil || free >= bytes
}

func (s *Store) reservePath() string { return filepath.Join(s.folder, reserveName) }

func (s *Store) reserved() int64 {
	if info, err := os.Stat(s.reservePath()); err == nil {
		return info.Size()
	}
	return 0
}

// fillReserve takes no more than a third of the room on a small disk.
func (s *Store) fillReserve() {
	if free, err := freeSpace(s.folder); err == nil {
		s.growReserve(min(reserveBytes, (free+s.reserved())/3))
	}
}

// growReserve writes as much as fits. A smaller reserve is no reason to stop serving.
func (s *Store) growReserve(size int64) {
	missing := size - s.reserved()
	if missing <= 0 {
		return
	}
	file, err := os.OpenFile(s.reservePath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	_, _ = io.CopyN(file, rand.NewChaCha8([32]byte{}), missing) // zeros take no room on a disk that compresses
}

// releaseReserve returns a function that takes the room back.
func (s *Store) releaseReserve() (restore func()) {
	size := s.reserved()
	_ = os.Remove(s.reservePath()) // there may be none
	return func() { s.growReserve(size) }
}

// remove runs a DELETE, even on a full disk, and gives the room back to the system.
func (s *Store) remove(ctx context.Context, query string, args ...any) (rows int64, err error) {
	// It is SQLite's only writer, so no waiting game can take the reserve's room meanwhile.
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	emptyLog := func() {}
	if !s.hasRoom(tightBytes) {
		defer s.releaseReserve()()
		// If this fails, the next statement may still fit, and otherwise reports the cause.
		emptyLog = func() { _, _ = conn.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`) }
	}
	emptyLog()
	result, err := conn.ExecContext(ctx, query, args...)
	if err == nil {
		rows, err = result.RowsAffected()
	}
	// Shrinking moves pages through the log, so it goes in steps.
	for more := s.sqlite; more && err == nil; {
		emptyLog()
		var freed []struct{} // it gives back a page for each row that is read
		freed, err = Collect(ctx, conn, func(*sql.Rows, *struct{}) error { return nil }, `PRAGMA incremental_vacuum(64)`)
		more = len(freed) > 0
	}
	return rows, err
}
