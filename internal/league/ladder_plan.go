package league

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

// A ladder that has fallen behind its pace makes up no more than this.
const paceSlack = 2 * planInterval

func (d *director) planLadders(ctx context.Context) error {
	// Ladders take turns at a busy bot: the one that has waited longest comes first.
	due, err := loadLadders(ctx, d.tx, `NOT paused AND due_us <= $1 ORDER BY due_us`, d.now.UnixMicro())
	for i := 0; i < len(due) && err == nil; i++ {
		err = d.planLadder(ctx, &due[i])
	}
	return err
}

func (d *director) planLadder(ctx context.Context, ladder *Ladder) error {
	field, err := d.fieldOf(ctx, ladder.ID)
	if err != nil {
		return err
	}
	gap := time.Hour.Microseconds() / int64(ladder.GamesPerHour)
	due, planned := max(ladder.dueMicros, d.now.Add(-paceSlack).UnixMicro()), len(d.planned)
	for dice := rand.New(rand.NewPCG(rand.Uint64(), 0)); due <= d.now.UnixMicro(); due += gap {
		table := nextTable(field, ladder.Seats, dice)
		if table == nil {
			break
		}
		players := make([]*player, len(table))
		for seat, c := range table {
			players[seat] = &c.player
		}
		d.plan(ladder.Rules, players...).ladder = ladder.ID
	}
	if len(d.planned) > planned {
		_, err = d.tx.ExecContext(ctx, `UPDATE ladders SET due_us = $2 WHERE id = $1`, ladder.ID, due)
	}
	return err
}

func (d *director) fieldOf(ctx context.Context, ladder int64) (field []*contender, err error) {
	members, err := store.Collect(ctx, d.tx, func(rows *sql.Rows, c *contender) error { return rows.Scan(c.player.fields(c.tally.fields()...)...) },
		`SELECT `+playerColumns+`, `+tallyColumns+` FROM ratings JOIN bots ON bots.id = bot WHERE ladder = $1 AND playing`, ladder)
	for _, c := range members {
		if c.busy = d.busy[c.ID]; c.Status == botActive && !d.reserved[c.ID] {
			field = append(field, &c)
		}
	}
	return field, err
}
