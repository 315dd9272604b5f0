package leaguedb

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/secret"
	"github.com/coil-arena/coil/internal/store"
)

// Contestant is what it takes to plan a bot's games.
type Contestant struct {
	model.Badge
	Address  string // empty once it has been removed
	MaxGames int
}

// Bot is all that is stored of a bot.
type Bot struct {
	Contestant
	TokenHash, Reason, LastFault string
	// Owner is the fingerprint of a guest whose profile has it, or "".
	Owner          string
	ByHost, Paused bool
	Failures       int
	Trial          model.Trial
	EnteredAt      time.Time
}

const (
	badgeColumns = `bots.id, bots.name, bots.color, bots.yardstick,
		CASE WHEN bots.address = '' THEN '` + model.BotRemoved + `' WHEN bots.paused OR bots.reason IN ('` + model.AwayReason + `', '` + model.ClosedReason + `') THEN '` + model.BotPaused + `'
			WHEN bots.reason <> '' THEN '` + model.BotFailing + `' ELSE '` + model.BotActive + `' END`
	contestantColumns = badgeColumns + `, bots.address, bots.max_games`
)

func badgeFields(b *model.Badge, more ...any) []any {
	return append([]any{&b.ID, &b.Name, &b.Color, &b.Yardstick, &b.Status}, more...)
}

func (c *Contestant) fields(more ...any) []any {
	return badgeFields(&c.Badge, append([]any{&c.Address, &c.MaxGames}, more...)...)
}

func scanContestant(rows *sql.Rows, c *Contestant) error { return rows.Scan(c.fields()...) }

// Bots is the table bots.
type Bots struct{ conn }

func (t Bots) where(ctx context.Context, condition string, args ...any) ([]Bot, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, b *Bot) error {
		return rows.Scan(b.fields(&b.TokenHash, &b.Owner, &b.Reason, &b.LastFault, &b.ByHost, &b.Paused, &b.Failures, asJSON{&b.Trial}, asTime{&b.EnteredAt})...)
	}, `SELECT `+contestantColumns+`, token, owner, reason, last_fault, by_host, paused, failures, trial, entered_ms FROM bots WHERE `+condition, args...)
}

// Get returns a bot, even one that has been removed.
func (t Bots) Get(ctx context.Context, id int64) (*Bot, error) {
	bots, err := t.where(ctx, `id = $1`, id)
	b, err := only(bots, err, "bot", id)
	return &b, err
}

// List returns bots in the order of their entry.
func (t Bots) List(ctx context.Context, from int64, limit int) ([]Bot, error) {
	return t.where(ctx, `address <> '' AND id >= $1 ORDER BY id LIMIT $2`, from, limit)
}

// Among returns the bots with these IDs, in the order of their entry.
func (t Bots) Among(ctx context.Context, ids []int64) ([]Bot, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	list, args := valuesOf(ids)
	return t.where(ctx, `id IN `+list+` ORDER BY id`, args...)
}

// Entered returns those that are neither yardsticks nor removed.
func (t Bots) Entered(ctx context.Context) ([]Bot, error) {
	return t.where(ctx, `address <> '' AND NOT yardstick ORDER BY id`)
}

// Yardstick returns the one with a name, or none.
func (t Bots) Yardstick(ctx context.Context, name string) ([]Bot, error) {
	return t.where(ctx, `yardstick AND name = $1`, name)
}

// Count returns how many bots there are, and how many of them a guest entered.
func (t Bots) Count(ctx context.Context, guestHash string) (all, own int, err error) {
	err = t.QueryRowContext(ctx, `SELECT count(name_key), count(name_key) FILTER (WHERE guest = $1) FROM bots`, guestHash).Scan(&all, &own)
	return all, own, err
}

// NameTaken reports whether any bot but one has a name with that key.
func (t Bots) NameTaken(ctx context.Context, key string, except int64) (taken bool, err error) {
	err = t.QueryRowContext(ctx, `SELECT count(*) > 0 FROM bots WHERE name_key = $1 AND id <> $2`, key, except).Scan(&taken)
	return taken, err
}

// Insert sets the bot's ID, colour and time of entry.
func (t Bots) Insert(ctx context.Context, b *Bot, nameKey, guestHash string) error {
	b.Color, b.EnteredAt = b.Trial.Color, time.Now().UTC().Truncate(time.Millisecond)
	return t.QueryRowContext(ctx, `INSERT INTO bots (name, name_key, address, by_host, token, yardstick, max_games, color, trial, entered_ms, guest)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id`,
		b.Name, nameKey, b.Address, b.ByHost, b.TokenHash, b.Yardstick, b.MaxGames, b.Color, asJSON{b.Trial}, b.EnteredAt.UnixMilli(), guestHash).Scan(&b.ID)
}

// Save stores what an owner can change.
func (t Bots) Save(ctx context.Context, b *Bot, nameKey string, paused bool) error {
	return t.exec(ctx, `UPDATE bots SET name = $2, name_key = $3, address = $4, by_host = $5, max_games = $6, paused = $7, last_fault = $8 WHERE id = $1`,
		b.ID, b.Name, nameKey, b.Address, b.ByHost, b.MaxGames, paused, b.LastFault)
}

// Source returns a bot's code, or "" if it has none.
func (t Bots) Source(ctx context.Context, id int64) (source string, err error) {
	err = t.QueryRowContext(ctx, `SELECT coalesce(max(source), '') FROM bot_sources WHERE bot = $1`, id).Scan(&source)
	return source, err
}

// SetSource takes "" for a bot that no longer has code.
func (t Bots) SetSource(ctx context.Context, id int64, source string) error {
	if source == "" {
		return t.exec(ctx, `DELETE FROM bot_sources WHERE bot = $1`, id)
	}
	return t.exec(ctx, `INSERT INTO bot_sources (bot, source) VALUES ($1, $2) ON CONFLICT (bot) DO UPDATE SET source = $2`, id, source)
}

// SetOwner takes a guest's cookie.
func (t Bots) SetOwner(ctx context.Context, id int64, guest string) error {
	return t.exec(ctx, `UPDATE bots SET owner = $2 WHERE id = $1`, id, secret.Fingerprint(guest))
}

// SetToken replaces the owner's secret, and takes the bot out of any profile.
func (t Bots) SetToken(ctx context.Context, id int64, tokenHash string) error {
	return t.exec(ctx, `UPDATE bots SET token = $2, owner = '' WHERE id = $1`, id, tokenHash)
}

// Remove forgets a bot's address and secret, frees its name, and takes it out of what has yet to be played.
func (t Bots) Remove(ctx context.Context, id int64) error {
	for _, statement := range []string{
		`UPDATE bots SET name_key = NULL, address = '', token = '', trial = '{}', reason = '', last_fault = '' WHERE id = $1`,
		`DELETE FROM bot_sources WHERE bot = $1`,
		`UPDATE ratings SET playing = FALSE WHERE bot = $1`,
		`DELETE FROM entrants WHERE bot = $1 AND seed = 0`,
	} {
		if err := t.exec(ctx, statement, id); err != nil {
			return err
		}
	}
	return nil
}
