package store

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
)

// Score is the result of a solo game, or of a life in the arena.
type Score struct {
	// Settings name the table that it is compared in.
	Settings    string
	Guest, Name string
	Points      int
	// Ticks is when its last point came, or 0 if that is not known. Times has when it reached each goal.
	Ticks int
	Times map[string]int
}

// Goals are what a run is timed to.
var Goals = []string{"25", "50", "100", "full"}

const unknownTicks = math.MaxInt32

// allTime sorts after every day.
const allTime = "all"

func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func insertScore(ctx context.Context, tx *sql.Tx, score *Score, gameID string, at time.Time) error {
	for _, period := range []string{dayOf(at), allTime} {
		_, err := tx.ExecContext(ctx, `INSERT INTO scores (settings, period, guest, name, points, ticks, game_id, ended_ms) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (settings, period, guest) DO UPDATE
			SET name = excluded.name, points = excluded.points, ticks = excluded.ticks, game_id = excluded.game_id, ended_ms = excluded.ended_ms
			WHERE (excluded.points, -excluded.ticks) > (scores.points, -scores.ticks)`,
			score.Settings, period, secret.Fingerprint(score.Guest), score.Name, score.Points, cmp.Or(score.Ticks, unknownTicks), gameID, at.UnixMilli())
		if err != nil {
			return err
		}
	}
	for goal, ticks := range score.Times {
		_, err := tx.ExecContext(ctx, `INSERT INTO times (settings, goal, guest, name, ticks, game_id, ended_ms) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (guest, settings, goal) DO UPDATE
			SET name = excluded.name, ticks = excluded.ticks, game_id = excluded.game_id, ended_ms = excluded.ended_ms WHERE excluded.ticks < times.ticks`,
			score.Settings, goal, secret.Fingerprint(score.Guest), score.Name, ticks, gameID, at.UnixMilli())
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
	Ticks  int       `json:"ticks,omitempty" doc:"When it reached that, if that is known"`
	At     time.Time `json:"at"`
	Game   string    `json:"game,omitempty" doc:"Its game's ID, while that is stored"`
	Mine   bool      `json:"mine,omitempty"`
}

// HighScores are the best ten under some settings. Of equal scores the faster is ahead, and then the earlier.
type HighScores struct {
	Today   []HighScore            `json:"today" doc:"Since midnight UTC"`
	AllTime []HighScore            `json:"allTime"`
	Times   map[string][]HighScore `json:"times" doc:"The fastest to 25, 50, 100 and full, which have no points"`
	Best    *HighScore             `json:"best,omitempty" doc:"That of the guest whose cookie is sent"`
	Splits  map[string]int         `json:"splits" doc:"That guest's fewest ticks to each goal"`
}

// The parts of a query for [HighScore], whose first argument is the guest.
const (
	entryColumns = `name, ticks, ended_ms, coalesce((SELECT id FROM games WHERE id = game_id), ''), guest = $1`
	notBanned    = ` AND guest NOT IN (SELECT guest FROM bans)`
)

func (h *HighScore) scan(rows *sql.Rows, more ...any) error {
	var ms int64
	err := rows.Scan(append([]any{&h.Points, &h.Name, &h.Ticks, &ms, &h.Game, &h.Mine}, more...)...)
	if h.At = time.UnixMilli(ms).UTC(); h.Ticks == unknownTicks {
		h.Ticks = 0
	}
	return err
}

func (s *Store) entries(ctx context.Context, query, guest string, args ...any) ([]HighScore, error) {
	return Collect(ctx, s.reader, func(rows *sql.Rows, h *HighScore) error { return h.scan(rows) }, query, append([]any{secret.Fingerprint(guest)}, args...)...)
}

// HighScores marks those of the guest with a cookie, and leaves out those of banned guests.
func (s *Store) HighScores(ctx context.Context, settings, guest string, now time.Time) (scores HighScores, err error) {
	list := func(query string, args ...any) (found []HighScore) {
		if err == nil {
			found, err = s.entries(ctx, query, guest, append([]any{settings}, args...)...)
		}
		return found
	}
	const ofPeriod = `SELECT points, ` + entryColumns + ` FROM scores WHERE settings = $2 AND period = $3`
	const ofGoal = `SELECT 0, ` + entryColumns + ` FROM times WHERE settings = $2 AND goal = $3`
	const ranked = ofPeriod + notBanned + ` ORDER BY points DESC, ticks, ended_ms LIMIT 10`
	scores = HighScores{Today: list(ranked, dayOf(now)), AllTime: list(ranked, allTime), Times: map[string][]HighScore{}, Splits: map[string]int{}}
	for _, own := range list(ofPeriod+` AND guest = $1`, allTime) {
		scores.Best = &own
	}
	for _, goal := range Goals {
		scores.Times[goal] = list(ofGoal+notBanned+` ORDER BY ticks, ended_ms LIMIT 10`, goal)
		for _, own := range list(ofGoal+` AND guest = $1`, goal) {
			scores.Splits[goal] = own.Ticks
		}
	}
	return scores, err
}

// ScoreSettings returns the settings that have scores: the 50 most played, in that order.
func (s *Store) ScoreSettings(ctx context.Context) ([]string, error) {
	return Collect(ctx, s.reader, func(rows *sql.Rows, settings *string) error { return rows.Scan(settings) },
		`SELECT settings FROM score_settings ORDER BY games DESC, settings LIMIT 50`)
}
