package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/coil-arena/coil/internal/formats/coilfile"
)

// ErrTooLarge wraps the error for an import that does not fit in the share of [Keep] for imports.
var ErrTooLarge = errors.New("this game is too large to store here")

// Import stores a game from a file. One that is there already becomes the newest, in lists
// and for pruning, and keeps its review and guests.
func (s *Store) Import(ctx context.Context, g *Game, keep Keep) error {
	packed := coilfile.Pack(g.Lines)
	_, size, err := g.row(packed)
	switch {
	case err != nil:
		return err
	case keep.Bytes > 0 && size > keep.importBytes():
		return fmt.Errorf("%w: it takes %s, and this server keeps %s of imported games in all", ErrTooLarge, formatSize(size), formatSize(keep.importBytes()))
	case !s.hasRoom(2*size + fullBytes):
		// It is written twice, first to SQLite's log. The last of the room is for played games.
		return fmt.Errorf("%w: an import of %s does not fit in %s", ErrDiskFull, formatSize(size), s.folder)
	}
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		if !s.sqlite {
			// A class may open one file at the same moment.
			if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1, hashtext($2))`, importLocks, g.ID); err != nil {
				return err
			}
		}
		// A game's place in every list is its key, so it needs a new row. No valid ID has a space.
		var old int64
		err := tx.QueryRowContext(ctx, `UPDATE games SET id = id || ' old' WHERE id = $1 RETURNING seq`, g.ID).Scan(&old)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if err := Insert(ctx, tx, g, packed); err != nil || old == 0 {
			return err
		}
		for _, handOver := range []string{
			`UPDATE reviews SET game = (SELECT seq FROM games WHERE id = $1) WHERE game = $2`,
			`INSERT INTO guest_games (guest, game) SELECT guest, seq FROM guest_games, games WHERE id = $1 AND game = $2 ON CONFLICT DO NOTHING`,
		} {
			if _, err := tx.ExecContext(ctx, handOver, g.ID, old); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM games WHERE seq = $1`, old)
		return err
	})
}

func formatSize(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.1f KB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
