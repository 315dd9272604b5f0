package leaguedb

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/server/secret"
	"github.com/coil-arena/coil/internal/store"
)

// Author is all that is stored of somebody in the workshop, but for their versions.
type Author struct {
	model.Author
	InviteHash string // the code that they joined with
}

// Authors is the tables authors and versions.
type Authors struct{ conn }

func (t Authors) where(ctx context.Context, source, condition string, args ...any) ([]Author, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, a *Author) error {
		return rows.Scan(&a.ID, &a.Name, &a.InviteHash, &a.Draft.Language, &a.Draft.Source, asJSON{&a.Passed}, &a.Error, &a.ErrorLine, &a.Bot, &a.Entered, asTime{&a.SeenAt})
	}, `SELECT id, name, invite, language, `+source+`, passed, error, line, coalesce((SELECT id FROM bots WHERE id = bot AND address <> ''), 0), entered, seen_ms
		FROM authors WHERE `+condition, args...)
}

// Of returns the author with a guest's cookie, or nil.
func (t Authors) Of(ctx context.Context, guest string) (*Author, error) {
	found, err := t.where(ctx, "source", `guest = $1`, secret.Fingerprint(guest))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// Get returns an author by their number.
func (t Authors) Get(ctx context.Context, id int64) (Author, error) {
	found, err := t.where(ctx, "source", `id = $1`, id)
	return only(found, err, "author", id)
}

// All returns them without their source.
func (t Authors) All(ctx context.Context) ([]Author, error) {
	return t.where(ctx, "''", `TRUE ORDER BY lower(name), id`)
}

// Count returns how many there are, and how many of them joined from an address.
func (t Authors) Count(ctx context.Context, addressHash string) (all, own int, err error) {
	err = t.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE address = $1) FROM authors`, addressHash).Scan(&all, &own)
	return all, own, err
}

// NameTaken reports whether another guest has a name.
func (t Authors) NameTaken(ctx context.Context, guest, name string) (bool, error) {
	found, err := t.where(ctx, "''", `lower(name) = lower($2) AND guest <> $1`, secret.Fingerprint(guest), name)
	return len(found) > 0, err
}

// Join adds a guest, or gives one who is there another name and code.
func (t Authors) Join(ctx context.Context, guest, addressHash string, a *Author) error {
	return t.exec(ctx, `INSERT INTO authors (guest, address, invite, name, language, source, seen_ms) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (guest) DO UPDATE SET invite = $3, name = $4`,
		secret.Fingerprint(guest), addressHash, a.InviteHash, a.Name, a.Draft.Language, a.Draft.Source, time.Now().UnixMilli())
}

// SaveDraft replaces what is in an author's editor. Their error's line was one of the old code.
func (t Authors) SaveDraft(ctx context.Context, id int64, p sandbox.Program) error {
	return t.exec(ctx, `UPDATE authors SET line = CASE WHEN source = $3 THEN line ELSE 0 END, language = $2, source = $3, seen_ms = $4 WHERE id = $1`, id, p.Language, p.Source, time.Now().UnixMilli())
}

// SetError takes "" after a run that went well. It notes the line only if the source that ran is the draft.
func (t Authors) SetError(ctx context.Context, id int64, text string, line int, source string) error {
	return t.exec(ctx, `UPDATE authors SET error = $2, line = CASE WHEN source = $4 THEN $3 ELSE 0 END WHERE id = $1`, id, text, line, source)
}

// SetPassed replaces an author's lessons.
func (t Authors) SetPassed(ctx context.Context, id int64, lessons []string) error {
	return t.exec(ctx, `UPDATE authors SET passed = $2 WHERE id = $1`, id, asJSON{lessons})
}

// SetEntered notes which version an author's bot plays.
func (t Authors) SetEntered(ctx context.Context, id, bot int64, version int) error {
	return t.exec(ctx, `UPDATE authors SET bot = $2, entered = $3 WHERE id = $1`, id, bot, version)
}

// Remove takes an author's versions too. Their bot stays.
func (t Authors) Remove(ctx context.Context, id int64) error { return t.remove(ctx, "author", id) }

// Versions lists an author's, the newest first.
func (t Authors) Versions(ctx context.Context, id int64) ([]model.Version, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, v *model.Version) error {
		return rows.Scan(&v.Number, &v.Language, asTime{&v.SavedAt})
	},
		`SELECT number, language, saved_ms FROM versions WHERE author = $1 ORDER BY number DESC`, id)
}

// Version returns a version's program.
func (t Authors) Version(ctx context.Context, id int64, number int) (sandbox.Program, error) {
	found, err := store.Collect(ctx, t, func(rows *sql.Rows, p *sandbox.Program) error { return rows.Scan(&p.Language, &p.Source) },
		`SELECT language, source FROM versions WHERE author = $1 AND number = $2`, id, int64(number))
	return only(found, err, "version", int64(number))
}

// Keep returns the number of an author's version with a program, which it adds if need be. Beyond
// so many, the oldest go, but not the one that is entered.
func (t Authors) Keep(ctx context.Context, a *Author, p sandbox.Program, most int) (number int, err error) {
	var same sql.Null[int]
	err = t.QueryRowContext(ctx, `SELECT coalesce(max(number), 0) + 1, max(number) FILTER (WHERE language = $2 AND source = $3) FROM versions WHERE author = $1`,
		a.ID, p.Language, p.Source).Scan(&number, &same)
	if err != nil || same.Valid {
		return same.V, err
	}
	if err := t.exec(ctx, `DELETE FROM versions WHERE author = $1 AND number <= $2 AND number <> $3`, a.ID, number-most, a.Entered); err != nil {
		return 0, err
	}
	return number, t.exec(ctx, `INSERT INTO versions (author, number, language, source, saved_ms) VALUES ($1, $2, $3, $4, $5)`,
		a.ID, number, p.Language, p.Source, time.Now().UnixMilli())
}
