package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"regexp"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/server/secret"
)

// Game is a game that is to be stored.
type Game struct {
	Summary
	// Lines are its record, in Coil's format.
	Lines []byte
	// Guests are the cookies of those whose game it is.
	Guests []string
	// Seats has the snake of each guest who played one.
	Seats map[string]int
	// Score is nil unless the game counts for a high score.
	Score *Score
	// Try is nil unless it is one at a daily challenge.
	Try *Try
	// Feats has what it earns each guest.
	Feats map[string][]string
}

// rowBytes is about what a game's rows and indexes take beyond their content.
const rowBytes = 400

// Save returns once the game is on disk. A game that is there already only gains its guests.
func (s *Store) Save(ctx context.Context, g *Game) error {
	packed := coilfile.Pack(g.Lines)
	return s.inTransaction(ctx, func(tx *sql.Tx) error { return Insert(ctx, tx, g, packed) })
}

// row returns a game's summary as it is stored, and the bytes that it counts for in [Keep].
func (g *Game) row(packed []byte) (summary string, size int64, err error) {
	text, err := json.Marshal(g.Summary)
	return string(text), int64(len(packed) + len(text) + rowBytes), err
}

// Insert is [Store.Save] within a transaction. The game's lines are packed before that begins.
func Insert(ctx context.Context, tx *sql.Tx, g *Game, packed []byte) error {
	summary, size, err := g.row(packed)
	if err != nil {
		return err
	}
	var seq int64
	err = tx.QueryRowContext(ctx,
		`INSERT INTO games (id, ended_ms, listed, bytes, summary) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id) DO NOTHING RETURNING seq`,
		g.ID, g.EndedAt.UnixMilli(), g.Kind.listed(), size, summary).Scan(&seq)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		err = tx.QueryRowContext(ctx, `SELECT seq FROM games WHERE id = $1`, g.ID).Scan(&seq)
	case err == nil:
		if _, err = tx.ExecContext(ctx, `INSERT INTO records (game, data) VALUES ($1, $2)`, seq, packed); err == nil {
			err = g.insertResults(ctx, tx)
		}
	}
	for _, guest := range g.Guests {
		if err == nil {
			var seat sql.Null[int]
			seat.V, seat.Valid = g.Seats[guest]
			_, err = tx.ExecContext(ctx, `INSERT INTO guest_games (guest, game, seat) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, secret.Fingerprint(guest), seq, seat)
		}
	}
	return err
}

func (g *Game) insertResults(ctx context.Context, tx *sql.Tx) error {
	switch err := insertFeats(ctx, tx, g.Feats); {
	case err != nil:
		return err
	case g.Score != nil:
		return insertScore(ctx, tx, g.Score, g.ID, g.EndedAt)
	case g.Try != nil:
		return insertTry(ctx, tx, g.Try, g.ID, g.EndedAt)
	}
	return nil
}

// ValidID matches every game's ID. It also keeps out what Postgres refuses as text.
var ValidID = regexp.MustCompile(`^[\w-]{1,64}$`)

// find scans the one row of a query whose first argument is a game's ID.
func (s *Store) find(ctx context.Context, into any, query, id string, args ...any) error {
	if !ValidID.MatchString(id) {
		return ErrNotFound
	}
	err := s.reader.QueryRowContext(ctx, query, append([]any{id}, args...)...).Scan(into)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// Summary returns what lists show of a game.
func (s *Store) Summary(ctx context.Context, id string) (summary Summary, err error) {
	var text []byte
	if err := s.find(ctx, &text, `SELECT summary FROM games WHERE id = $1`, id); err != nil {
		return summary, err
	}
	err = json.Unmarshal(text, &summary)
	return summary, err
}

// SeatOf returns the snake that a guest played, or nil if none is known. It returns [ErrNotFound] unless the game is theirs.
func (s *Store) SeatOf(ctx context.Context, id, guest string) (seat *int, err error) {
	err = s.find(ctx, &seat, `SELECT seat FROM guest_games JOIN games ON seq = game WHERE id = $1 AND guest = $2`, id, secret.Fingerprint(guest))
	return seat, err
}

// Load returns a whole game.
func (s *Store) Load(ctx context.Context, id string) (*gamefile.File, error) {
	summary, err := s.Summary(ctx, id)
	var packed []byte
	if err == nil {
		err = s.find(ctx, &packed, `SELECT data FROM records JOIN games ON seq = game WHERE id = $1`, id)
	}
	if err != nil {
		return nil, err
	}
	// Earlier releases stored bots' faults as they were. An import keeps them: they are what its owner brought it for.
	return formats.Read(ctx, "game "+id, bytes.NewReader(packed), gamefile.Hints{PublicFaults: summary.Kind != Imported})
}

// Delete removes a game as pruning would, or returns [ErrNotFound].
func (s *Store) Delete(ctx context.Context, id string) error {
	if err := s.find(ctx, new(int64), `SELECT seq FROM games WHERE id = $1`, id); err != nil {
		return err
	}
	_, err := s.remove(ctx, `DELETE FROM games WHERE id = $1`, id)
	return err
}

// Page is a part of a list of games, the latest first.
type Page struct {
	Games []Summary `json:"games"`
	Next  int64     `json:"next,omitempty" doc:"The value of before that gives the next page; left out on the last"`
}

// Recent lists the games that were played here. before is 0, or an earlier page's Next.
func (s *Store) Recent(ctx context.Context, before int64, limit int) (Page, error) {
	return s.page(ctx, `SELECT seq, summary FROM games WHERE listed AND seq < $1 ORDER BY seq DESC LIMIT $2`, before, limit)
}

// GamesOf lists the games of the guest with a cookie, imported ones too.
func (s *Store) GamesOf(ctx context.Context, guest string, before int64, limit int) (Page, error) {
	return s.page(ctx, `SELECT seq, summary FROM games
		WHERE seq IN (SELECT game FROM guest_games WHERE guest = $3 AND game < $1 ORDER BY game DESC LIMIT $2) ORDER BY seq DESC`,
		before, limit, secret.Fingerprint(guest))
}

// page starts from a key and not an offset, so that it takes no longer far down a long list.
func (s *Store) page(ctx context.Context, query string, before int64, limit int, args ...any) (Page, error) {
	var seqs []int64
	games, err := Collect(ctx, s.reader, func(rows *sql.Rows, summary *Summary) error {
		var seq int64
		var text []byte
		if err := rows.Scan(&seq, &text); err != nil {
			return err
		}
		seqs = append(seqs, seq)
		return json.Unmarshal(text, summary)
	}, query, append([]any{cmp.Or(before, math.MaxInt64), limit + 1}, args...)...)
	if len(games) > limit {
		return Page{Games: games[:limit], Next: seqs[limit-1]}, err
	}
	return Page{Games: games}, err
}
