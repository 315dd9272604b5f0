package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/coil-arena/coil/internal/server/secret"
)

// Look is what a guest has chosen for their snake.
type Look struct {
	Name  string `json:"name"`
	Color int    `json:"color"`
	Wear  string `json:"wear"`
}

// Best is a guest's under some settings.
type Best struct {
	HighScore
	Settings string `json:"settings"`
	Goal     string `json:"goal,omitempty" doc:"Set for a time"`
}

// ProfileBot is a bot of the league that a profile has.
type ProfileBot struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Profile is what is stored of a guest, but for their games and their code. Every guest has one.
type Profile struct {
	Look
	// PuzzleRating is 0 before their first puzzle.
	PuzzleRating int
	Puzzles      map[string]bool // whether each that they have tried was solved
	Feats        []string
	Bests, Times []Best // the highest and the fastest first
	Days         []DailyResult
	Bots         []ProfileBot
}

// Profile reads a guest's, with no more than so many bests and times.
func (s *Store) Profile(ctx context.Context, guest string, most int) (p Profile, err error) {
	hash := secret.Fingerprint(guest)
	err = s.reader.QueryRowContext(ctx, `SELECT name, color, wear FROM profiles WHERE guest = $1`, hash).Scan(&p.Name, &p.Color, &p.Wear)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return p, err
	}
	scanBest := func(rows *sql.Rows, b *Best) error { return b.scan(rows, &b.Settings, &b.Goal) }
	errs := make([]error, 6)
	p.PuzzleRating, p.Puzzles, errs[0] = s.PuzzleResults(ctx, guest)
	p.Feats, errs[1] = Collect(ctx, s.reader, scanText, `SELECT feat FROM feats WHERE guest = $1`, hash)
	p.Bests, errs[2] = Collect(ctx, s.reader, scanBest,
		`SELECT points, `+entryColumns+`, settings, '' FROM scores WHERE guest = $1 AND period = $2 ORDER BY points DESC LIMIT $3`, hash, allTime, most)
	p.Times, errs[3] = Collect(ctx, s.reader, scanBest, `SELECT 0, `+entryColumns+`, settings, goal FROM times WHERE guest = $1 ORDER BY ticks LIMIT $2`, hash, most)
	p.Days, errs[4] = s.DailyResults(ctx, guest)
	p.Bots, errs[5] = Collect(ctx, s.reader, func(rows *sql.Rows, b *ProfileBot) error { return rows.Scan(&b.ID, &b.Name) },
		`SELECT id, name FROM bots WHERE owner = $1 AND address <> '' ORDER BY id`, hash)
	return p, cmp.Or(errs...)
}

func scanText(rows *sql.Rows, text *string) error { return rows.Scan(text) }

// SaveLook also makes a guest one whom [Store.HasProfile] knows.
func (s *Store) SaveLook(ctx context.Context, guest string, look Look) error {
	_, err := s.writer.ExecContext(ctx, `INSERT INTO profiles (guest, name, color, wear) VALUES ($1, $2, $3, $4)
		ON CONFLICT (guest) DO UPDATE SET name = $2, color = $3, wear = $4`, secret.Fingerprint(guest), look.Name, look.Color, look.Wear)
	return err
}

// HasProfile also returns what they wear. A retired secret has none.
func (s *Store) HasProfile(ctx context.Context, guest string) (wear string, known bool, err error) {
	found, err := Collect(ctx, s.reader, scanText, `SELECT wear FROM profiles WHERE guest = $1
		AND NOT EXISTS (SELECT 1 FROM feats WHERE guest = $1 AND feat = '`+retired+`')`, secret.Fingerprint(guest))
	return strings.Join(found, ""), len(found) > 0, err
}

func insertFeats(ctx context.Context, tx *sql.Tx, feats map[string][]string) error {
	for guest, earned := range feats {
		for _, feat := range earned {
			if _, err := tx.ExecContext(ctx, `INSERT INTO feats (guest, feat) VALUES ($1, $2) ON CONFLICT DO NOTHING`, secret.Fingerprint(guest), feat); err != nil {
				return err
			}
		}
	}
	return nil
}

// PuzzleResults returns a guest's rating or 0, and whether each puzzle that they have tried was solved.
func (s *Store) PuzzleResults(ctx context.Context, guest string) (rating int, solved map[string]bool, err error) {
	hash, solved := secret.Fingerprint(guest), map[string]bool{}
	if err := s.reader.QueryRowContext(ctx, `SELECT coalesce(max(puzzle_rating), 0) FROM profiles WHERE guest = $1`, hash).Scan(&rating); err != nil {
		return 0, nil, err
	}
	_, err = Collect(ctx, s.reader, func(rows *sql.Rows, id *string) error {
		var was bool
		err := rows.Scan(id, &was)
		solved[*id] = was
		return err
	}, `SELECT puzzle, solved FROM puzzle_results WHERE guest = $1`, hash)
	return rating, solved, err
}

// NotePuzzle gives a guest a new rating, unless they have tried that puzzle before.
func (s *Store) NotePuzzle(ctx context.Context, guest, puzzle string, solved bool, rating int) error {
	hash := secret.Fingerprint(guest)
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		first, err := Collect(ctx, tx, scanText, `INSERT INTO puzzle_results (guest, puzzle, solved) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING puzzle`, hash, puzzle, solved)
		if len(first) > 0 {
			_, err = tx.ExecContext(ctx, `INSERT INTO profiles (guest, puzzle_rating) VALUES ($1, $2) ON CONFLICT (guest) DO UPDATE SET puzzle_rating = $2`, hash, rating)
		}
		return err
	})
}
