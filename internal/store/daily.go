package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
)

// RankedTries is how many of a guest's tries at a day's challenge count.
const RankedTries = 3

// Try is one go at a day's challenge.
type Try struct {
	Day, Guest, Name     string
	Points, Ticks, Medal int
}

func insertTry(ctx context.Context, tx *sql.Tx, try *Try, gameID string, at time.Time) error {
	guest := secret.Fingerprint(try.Guest)
	var tries int
	err := tx.QueryRowContext(ctx, `INSERT INTO daily (guest, day, tries, name, points, ticks, medal, game_id, ended_ms) VALUES ($1, $2, 1, '', -1, 0, 0, '', 0)
		ON CONFLICT (guest, day) DO UPDATE SET tries = daily.tries + 1 RETURNING tries`, guest, try.Day).Scan(&tries)
	if err != nil || tries > RankedTries {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE daily SET name = $3, points = $4, ticks = $5, medal = $6, game_id = $7, ended_ms = $8
		WHERE guest = $1 AND day = $2 AND (points < $4 OR points = $4 AND ticks > $5)`,
		guest, try.Day, try.Name, try.Points, try.Ticks, try.Medal, gameID, at.UnixMilli())
	return err
}

// DailyResult is a guest's best on one day.
type DailyResult struct {
	HighScore
	Day   string `json:"day"`
	Tries int    `json:"tries" doc:"Those past the third were practice"`
	Medal int    `json:"medal" doc:"0 for none, and 3 for gold"`
}

// DailyTable returns a day's best ten.
func (s *Store) DailyTable(ctx context.Context, day, guest string) ([]HighScore, error) {
	return s.entries(ctx, `SELECT points, `+entryColumns+` FROM daily WHERE day = $2 AND points > 0`+notBanned+` ORDER BY points DESC, ticks, ended_ms LIMIT 10`, guest, day)
}

// DailyResults returns a guest's, the latest first.
func (s *Store) DailyResults(ctx context.Context, guest string) ([]DailyResult, error) {
	return Collect(ctx, s.reader, func(rows *sql.Rows, r *DailyResult) error { return r.scan(rows, &r.Day, &r.Tries, &r.Medal) },
		`SELECT points, `+entryColumns+`, day, tries, medal FROM daily WHERE guest = $1 ORDER BY day DESC`, secret.Fingerprint(guest))
}
