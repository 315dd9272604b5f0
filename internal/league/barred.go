package league

import (
	"context"
	"database/sql"
	"sync"
	"time"

	"github.com/coil-arena/coil/match"
)

// barredReason is why a bot is failing when Coil itself will not dial it.
const barredReason = "its network is not allowed; the host can allow it on the league's page"

// bar takes a bot off the ladders until a trial can reach it again.
func (l *League) bar(ctx context.Context, tx *sql.Tx, bot int64, address string) error {
	_, err := tx.ExecContext(ctx, `UPDATE bots SET reason = $3, failures = $4, retry_ms = $5 WHERE id = $1 AND address = $2`,
		bot, address, barredReason, failuresToPause, time.Now().Add(l.config.trialPause).UnixMilli())
	return err
}

// applyNetworks bars the guests' bots that the allowed networks leave out, and lets the others back.
func (l *League) applyNetworks(ctx context.Context) error {
	p, err := loadPolicy(ctx, l.read)
	if err != nil {
		return err
	}
	bots, err := loadBots(ctx, l.read, `address <> '' AND NOT by_host AND NOT yardstick`)
	if err != nil {
		return err
	}
	barred := make([]bool, len(bots))
	var lookingUp sync.WaitGroup
	for i, row := range bots {
		if b, err := match.Parse(row.address, nil); err == nil && b.URL() != "" {
			lookingUp.Go(func() { barred[i] = isBarred(ctx, p, b) })
		}
	}
	lookingUp.Wait()
	return l.change(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		for i := 0; i < len(bots) && err == nil; i++ {
			if barred[i] {
				err = l.bar(ctx, tx, bots[i].ID, bots[i].address)
			} else if bots[i].reason == barredReason {
				_, err = tx.ExecContext(ctx, `UPDATE bots SET reason = '', failures = 0 WHERE id = $1`, bots[i].ID)
			}
		}
		return err
	})
}
