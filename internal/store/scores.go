package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
)

// Score is the result of a solo game, or of a life in the arena.
type Score struct {
	// Settings name the table that it is compared in.
	Settings    string
	Guest, Name string
	Points      int
}

// allTime sorts after every day.
const allTime = "all"

func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func insertScore(ctx context.Context, tx *sql.Tx, score *Score, gameID string, at time.Time) error {
	for _, period := range []string{dayOf(at), allTime} {
		_, err := tx.ExecContext(ctx, `INSERT INTO scores (settings, period, guest, name, points, game_id, ended_ms) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (settings, period, guest) DO UPDATE
			SET name = excluded.name, points = excluded.points, game_id = excluded.game_id, ended_ms = excluded.ended_ms
			WHERE excluded.points > scores.points`,
			score.Settings, period, secret.Fingerprint(score.Guest), score.Name, score.Points, gameID, at.UnixMilli())
		if err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO score_settings (settings, games) VALUES ($1, 1)
		ON CONFLICT (settings) DO UPDATE SET games = score_settings.games + 1`, score.Settings)
	return err
}

// HighScore is a guest's best.
type HighScore struct {
	Name   string    `json:"name"`
	Points int       `json:"points"`
	At     time.Time `json:"at"`
	Game   string    `json:"game,omitempty" doc:"Its game's ID, while that is stored"`
	Mine   bool      `json:"mine,omitempty"`
}

// HighScores are the best ten under some settings. Of equal scores, the earlier is ahead.
type HighScores struct {
	Today   []HighScore `json:"today" doc:"Since midnight UTC"`
	AllTime []HighScore `json:"allTime"`
}

// HighScores marks those of the guest with a cookie, and leaves out those of banned guests.
func (s *Store) HighScores(ctx context.Context, settings, guest string, now time.Time) (scores HighScores, err error) {
	if scores.Today, err = s.best(ctx, settings, dayOf(now), guest); err == nil {
		scores.AllTime, err = s.best(ctx, settings, allTime, guest)
	}
	return scores, err
}

func (s *Store) best(ctx context.Context, settings, period, guest string) ([]HighScore, error) {
	return Collect(ctx, s.reader, func(rows *sql.Rows, score *HighScore) error {
		var ms int64
		err := rows.Scan(&score.Name, &score.Points, &ms, &score.Game, &score.Mine)
		score.At = time.UnixMilli(ms).UTC()
		return err
	}, `SELECT name, points, ended_ms, coalesce((SELECT id FROM games WHERE id = game_id), ''), guest = $3 FROM scores
		WHERE settings = $1 AND period = $2 AND guest NOT IN (SELECT guest FROM bans) ORDER BY points DESC, ended_ms LIMIT 10`, settings, period, secret.Fingerprint(guest))
}

// ScoreSettings returns the settings that have scores: the 50 most played, in that order.
func (s *Store) ScoreSettings(ctx context.Context) ([]string, error) {
	return Collect(ctx, s.reader, func(rows *sql.Rows, settings *string) error { return rows.Scan(settings) },
		`SELECT settings FROM score_settings ORDER BY games DESC, settings LIMIT 50`)
}
