package league

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

const botActive, botPaused, botFailing, botRemoved = "active", "paused", "failing", "removed"

// Badge is what lists show of a bot.
type Badge struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	Color     string `json:"color,omitempty"`
	Status    string `json:"status" enum:"active,paused,failing,removed" doc:"Ladders give games only to an active bot"`
	Yardstick bool   `json:"yardstick,omitempty" doc:"It is a built-in bot that stands in"`
}

// These read a Badge from the table bots.
const badgeColumns = `bots.id, bots.name, bots.color, bots.yardstick,
	CASE WHEN bots.address = '' THEN '` + botRemoved + `' WHEN bots.paused THEN '` + botPaused + `'
		WHEN bots.reason <> '' THEN '` + botFailing + `' ELSE '` + botActive + `' END`

func (b *Badge) fields(more ...any) []any {
	return append([]any{&b.ID, &b.Name, &b.Color, &b.Yardstick, &b.Status}, more...)
}

// Bot is a bot as one caller may see it.
type Bot struct {
	Badge
	Author    string    `json:"author,omitempty"`
	Reason    string    `json:"reason,omitempty" doc:"Why it is failing"`
	MaxGames  int       `json:"maxGames" doc:"The most games that it is given at once"`
	EnteredAt time.Time `json:"enteredAt"`
	Ladders   []int64   `json:"ladders,omitempty" doc:"Those that it is on. Lists leave this out"`

	// The rest can give the bot's address away.
	URL       string `json:"url,omitempty" doc:"Only for its owner and the host, as are trial and lastFault"`
	Trial     *Trial `json:"trial,omitempty" doc:"What it answered when it was last tried"`
	LastFault string `json:"lastFault,omitempty" doc:"Its latest fault in a game, in full"`
}

// botRow is all that is stored of a bot.
type botRow struct {
	Badge
	address, tokenHash, reason, lastFault string
	byHost                                bool
	maxGames, failures                    int
	trial                                 Trial
	enteredAt                             time.Time
}

func loadBots(ctx context.Context, db store.Querier, condition string, args ...any) ([]botRow, error) {
	return store.Collect(ctx, db, func(rows *sql.Rows, b *botRow) error {
		return rows.Scan(b.fields(&b.address, &b.tokenHash, &b.reason, &b.lastFault, &b.byHost, &b.maxGames, &b.failures, asJSON{&b.trial}, asTime{&b.enteredAt})...)
	}, `SELECT `+badgeColumns+`, address, token, reason, last_fault, by_host, max_games, failures, trial, entered_ms FROM bots WHERE `+condition, args...)
}

func loadBot(ctx context.Context, db store.Querier, id int64) (*botRow, error) {
	bots, err := loadBots(ctx, db, `id = $1`, id)
	b, err := only(bots, err, "bot", id)
	return &b, err
}

func loadOwnBot(ctx context.Context, db store.Querier, caller Caller, id int64) (*botRow, error) {
	b, err := loadBot(ctx, db, id)
	if err == nil {
		err = caller.mustOwn(b)
	}
	return b, err
}

// seenBy is the only way out for a bot's address.
func (b *botRow) seenBy(caller Caller) Bot {
	seen := Bot{Badge: b.Badge, Author: b.trial.Author, Reason: b.reason, MaxGames: b.maxGames, EnteredAt: b.enteredAt}
	if caller.mustOwn(b) == nil && !b.Yardstick {
		seen.URL, seen.Trial, seen.LastFault = b.address, &b.trial, b.lastFault
	}
	return seen
}

// Bot describes a bot, even one that has been removed.
func (l *League) Bot(ctx context.Context, caller Caller, id int64) (Bot, error) {
	b, err := loadBot(ctx, l.read, id)
	if err != nil {
		return Bot{}, err
	}
	seen := b.seenBy(caller)
	seen.Ladders, err = store.Collect(ctx, l.read, scanOne[int64], `SELECT ladder FROM ratings WHERE bot = $1 AND playing ORDER BY ladder`, id)
	return seen, err
}

// Bots lists the bots in the order of their entry.
func (l *League) Bots(ctx context.Context, caller Caller, paging Paging) (Page[Bot], error) {
	rows, err := loadBots(ctx, l.read, `address <> '' AND id >= $1 ORDER BY id LIMIT $2`, paging.From, paging.Limit+1)
	bots := make([]Bot, len(rows))
	for i := range rows {
		bots[i] = rows[i].seenBy(caller)
	}
	return pageOf(bots, paging.Limit, func(b Bot) int64 { return b.ID }), err
}
