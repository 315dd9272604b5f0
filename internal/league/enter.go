package league

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	maxBots, botsForEachPerson = 1000, 5
	maxBotName                 = 32
	usualMaxGames              = 2
)

// NewBot is an entry.
type NewBot struct {
	Name       string `json:"name" maxLength:"200" example:"Slinky"`
	URL        string `json:"url" maxLength:"2000" example:"https://example.com/snake" doc:"The host may also name a built-in bot"`
	MaxGames   int    `json:"maxGames,omitempty" minimum:"1" maximum:"500" example:"2" doc:"The most games that it is given at once. Default: 2"`
	InviteCode string `json:"inviteCode,omitempty" maxLength:"100"`
}

// Enter tries a bot, and if that answers puts it on every ladder. The token is its owner's
// secret, which cannot be had again.
func (l *League) Enter(ctx context.Context, caller Caller, entry NewBot) (_ Bot, token string, err error) {
	b := botRow{address: strings.TrimSpace(entry.URL), byHost: caller.Host, maxGames: cmp.Or(entry.MaxGames, usualMaxGames)}
	p, err := loadPolicy(ctx, l.read)
	if err == nil {
		err = p.admit(caller, entry.InviteCode)
	}
	if err == nil {
		b.Name, err = freeName(ctx, l.read, entry.Name, 0)
	}
	if err == nil {
		b.trial, err = l.mustPassTrial(ctx, caller, b.address)
	}
	if err != nil {
		return Bot{}, "", err
	}
	token = rand.Text()
	b.tokenHash = hashOf(token)
	err = l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkLeagueHasRoom(ctx, tx, caller); err != nil {
			return err
		}
		// Somebody may have taken it during the trial.
		if _, err := freeName(ctx, tx, b.Name, 0); err != nil {
			return err
		}
		if err := insertBot(ctx, tx, &b); err != nil {
			return err
		}
		if caller.Address != "" {
			if _, err := tx.ExecContext(ctx, `UPDATE bots SET guest = $2 WHERE id = $1`, b.ID, hashOf(caller.Address)); err != nil {
				return err
			}
		}
		return join(ctx, tx, `bots.id = $3`, b.ID)
	})
	b.Status = botActive
	return b.seenBy(Caller{Token: token}), token, err
}

func checkLeagueHasRoom(ctx context.Context, tx *sql.Tx, caller Caller) error {
	var bots, own int
	err := tx.QueryRowContext(ctx, `SELECT count(name_key), count(name_key) FILTER (WHERE guest = $1) FROM bots`, hashOf(caller.Address)).Scan(&bots, &own)
	switch {
	case caller.Address != "" && own >= caller.share(botsForEachPerson, maxBots):
		return refuse(TooMany, "%d bots from your network have been entered already; remove one first", own)
	case bots >= maxBots:
		return refuse(Conflict, "the league is full: it has %d bots", bots)
	}
	return err
}

func insertBot(ctx context.Context, tx *sql.Tx, b *botRow) error {
	b.Color, b.enteredAt = b.trial.Color, time.Now().UTC().Truncate(time.Millisecond)
	return tx.QueryRowContext(ctx, `INSERT INTO bots (name, name_key, address, by_host, token, yardstick, max_games, color, trial, entered_ms)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`,
		b.Name, nameKey(b.Name), b.address, b.byHost, b.tokenHash, b.Yardstick, b.maxGames, b.Color, asJSON{b.trial}, b.enteredAt.UnixMilli()).Scan(&b.ID)
}

// join puts bots on ladders, for each pair that meets a condition, whose arguments start at $3.
// A bot that comes back has the rating that it left with.
func join(ctx context.Context, tx *sql.Tx, condition string, args ...any) error {
	fresh := stats.NewRating()
	_, err := tx.ExecContext(ctx, `INSERT INTO ratings (ladder, bot, playing, mu, sigma)
		SELECT ladders.id, bots.id, TRUE, CAST($1 AS DOUBLE PRECISION), CAST($2 AS DOUBLE PRECISION) FROM ladders, bots WHERE `+condition+`
		ON CONFLICT (ladder, bot) DO UPDATE SET playing = TRUE`, append([]any{fresh.Mu, fresh.Sigma}, args...)...)
	return err
}

// nameKey is equal for names that read the same.
func nameKey(name string) string {
	seen := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFKC.String(name))
	return cases.Fold().String(strings.Join(strings.Fields(seen), " "))
}

// freeName tidies a name, and refuses it if any bot but one has it.
func freeName(ctx context.Context, db store.Querier, name string, except int64) (string, error) {
	name, err := sanitize.Clean("name", name, maxBotName)
	if err != nil {
		return "", invalid(err)
	}
	if _, unknown := bot.Named(nameKey(name)); unknown == nil {
		return "", refuse(Conflict, "%q is the name of a built-in bot; choose another", name)
	}
	var taken int
	err = db.QueryRowContext(ctx, `SELECT count(*) FROM bots WHERE name_key = $1 AND id <> $2`, nameKey(name), except).Scan(&taken)
	if taken > 0 {
		err = refuse(Conflict, "a bot named %q has been entered already; choose another name", name)
	}
	return name, err
}
