package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/server/secret"
)

// guestTables are all that hold a guest's rows, but for bans. same is when two guests' rows would
// clash, and better when the row "other" then takes the place of the row "own".
var guestTables = []struct{ name, same, better string }{
	{"scores", "other.settings = own.settings AND other.period = own.period", "(other.points, -other.ticks) > (own.points, -own.ticks)"},
	{"times", "other.settings = own.settings AND other.goal = own.goal", "other.ticks < own.ticks"},
	{"daily", "other.day = own.day", "other.points > own.points"},
	{"guest_games", "other.game = own.game", "FALSE"},
	{"feats", "other.feat = own.feat", "FALSE"},
	{"puzzle_results", "other.puzzle = own.puzzle", "FALSE"},
	{"profiles", "TRUE", "FALSE"},
}

// MergeGuests gives one guest all that another has, and the better of what both have.
func (s *Store) MergeGuests(ctx context.Context, from, to string) error {
	if from == to {
		return nil
	}
	statements := []string{
		`UPDATE profiles SET puzzle_rating = coalesce((SELECT puzzle_rating FROM profiles WHERE guest = $1), 0) WHERE guest = $2 AND puzzle_rating = 0`,
	}
	for _, t := range guestTables {
		clash := `DELETE FROM %[1]s AS %[2]s WHERE guest = %[3]s AND EXISTS (SELECT 1 FROM %[1]s AS %[4]s WHERE %[4]s.guest = %[5]s AND %[6]s)`
		statements = append(statements,
			fmt.Sprintf(clash, t.name, "own", "$2", "other", "$1", t.same+" AND "+t.better),
			fmt.Sprintf(clash, t.name, "other", "$1", "own", "$2", t.same),
			`UPDATE `+t.name+` SET guest = $2 WHERE guest = $1`)
	}
	return s.execAll(ctx, append(statements,
		`UPDATE feats SET guest = $1 WHERE guest = $2 AND feat = '`+retired+`'`,
		`UPDATE bots SET owner = $2 WHERE owner = $1`,
		// If both have code in the workshop, the other's stays where the host can find it.
		`UPDATE authors SET guest = $2 WHERE guest = $1 AND NOT EXISTS (SELECT 1 FROM authors WHERE guest = $2)`,
	), secret.Fingerprint(from), secret.Fingerprint(to))
}

// retired is kept among a guest's feats.
const retired = "retired"

// Retire marks a guest's secret as one that must never name a profile again.
func (s *Store) Retire(ctx context.Context, guest string) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error { return insertFeats(ctx, tx, map[string][]string{guest: {retired}}) })
}

// Retired reports whether [Store.Retire] has marked the profile's secret.
func (p *Profile) Retired() bool { return slices.Contains(p.Feats, retired) }

// DeleteGuest deletes a guest's profile, results and code, and the games that are nobody else's.
// Their bots stay in the league, and so does any ban.
func (s *Store) DeleteGuest(ctx context.Context, guest string) error {
	statements := []string{
		`DELETE FROM games WHERE seq IN (SELECT game FROM guest_games AS own WHERE guest = $1
			AND NOT EXISTS (SELECT 1 FROM guest_games WHERE game = own.game AND guest <> $1))`,
		`UPDATE bots SET owner = '' WHERE owner = $1`,
		`DELETE FROM authors WHERE guest = $1`,
	}
	for _, t := range guestTables {
		statements = append(statements, `DELETE FROM `+t.name+` WHERE guest = $1`)
	}
	return s.execAll(ctx, statements, secret.Fingerprint(guest))
}

func (s *Store) execAll(ctx context.Context, statements []string, args ...any) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		for _, statement := range statements {
			if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
				return err
			}
		}
		return nil
	})
}
