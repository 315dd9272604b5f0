package league

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

const (
	planInterval = 500 * time.Millisecond
	// Results that come close together share one round of planning. A round reads every
	// unfinished game, so the rest after it grows with their number.
	planRest, restPerGame, longestRest = 10 * time.Millisecond, 2 * time.Millisecond, 260 * time.Millisecond
)

// direct queues the games that tournaments and ladders are ready for. Every process does it,
// one at a time, and works from the database alone, so there is nothing to recover after a crash.
func (l *League) direct(ctx context.Context) error {
	d := director{busy: map[int64]int{}, reserved: map[int64]bool{}, underWay: map[matchKey]bool{}}
	defer func() { sleep(ctx, min(planRest+time.Duration(d.unfinished)*restPerGame, longestRest)) }()
	return l.store.Exclusively(ctx, func(ctx context.Context, tx *sql.Tx) error {
		d.tx, d.now = tx, time.Now()
		// Tournaments have the first call on a bot.
		for _, step := range []func(context.Context) error{d.countUnfinished, d.planTournaments, d.planLadders} {
			if err := step(ctx); err != nil {
				return err
			}
		}
		return l.enqueue(ctx, tx, d.planned...)
	})
}

type director struct {
	tx  *sql.Tx
	now time.Time

	unfinished int
	busy       map[int64]int  // each bot's unfinished games
	reserved   map[int64]bool // the bots that a tournament is waiting for
	underWay   map[matchKey]bool
	planned    []*fixture
}

type matchKey struct {
	tournament int64
	number     int
}

func (d *director) countUnfinished(ctx context.Context) error {
	games, err := store.Collect(ctx, d.tx, func(rows *sql.Rows, key *matchKey) error {
		var bots []int64
		err := rows.Scan(&key.tournament, &key.number, asJSON{&bots})
		d.underWay[*key] = true
		for _, bot := range bots {
			d.busy[bot]++
		}
		return err
	}, `SELECT coalesce(tournament, 0), match_number, bots FROM fixtures WHERE bots IS NOT NULL`)
	d.unfinished = len(games)
	return err
}

// player is what the director needs to know of a bot.
type player struct {
	Badge
	address  string
	maxGames int
}

const playerColumns = badgeColumns + `, bots.address, bots.max_games`

func (p *player) fields(more ...any) []any {
	return p.Badge.fields(append([]any{&p.address, &p.maxGames}, more...)...)
}

func (d *director) hasRoom(p *player) bool { return d.busy[p.ID] < p.maxGames }

func (d *director) plan(rules Rules, players ...*player) *fixture {
	f := newFixture(rules)
	for _, p := range players {
		f.seat(seatPlan{Name: p.Name, Bot: p.ID}, p.address)
		d.busy[p.ID]++
	}
	d.planned = append(d.planned, f)
	return f
}
