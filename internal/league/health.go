package league

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/record"
)

const (
	// A bot is paused after this many games in a row in which most of its moves were faults.
	failuresToPause = 3
	// Its trials then come this far apart, and ever further, up to maxTrialPauses times as far.
	usualTrialPause = 10 * time.Second
	maxTrialPauses  = 12
	trialsAtOnce    = 16
)

// noteHealth pauses a bot that keeps failing.
func (l *League) noteHealth(ctx context.Context, tx *sql.Tx, bot int64, s *showing) (err error) {
	if s.lastFault != nil {
		_, err = tx.ExecContext(ctx, `UPDATE bots SET last_fault = $2 WHERE id = $1 AND address = $3`, bot, sanitize.Line(s.lastFault.Message), s.address)
	}
	switch {
	case err != nil:
	case 2*s.faults > s.moves:
		reason := fmt.Sprintf("it failed most moves of %d games in a row: it %s", failuresToPause, record.PublicFault(s.lastFault).Message)
		_, err = tx.ExecContext(ctx, `UPDATE bots SET failures = failures + 1, reason = CASE WHEN failures + 1 >= $2 THEN $3 ELSE '' END, retry_ms = $4
			WHERE id = $1 AND address = $5`, bot, failuresToPause, reason, time.Now().Add(l.config.trialPause).UnixMilli(), s.address)
	case s.hadFailed:
		_, err = tx.ExecContext(ctx, `UPDATE bots SET failures = 0, reason = '' WHERE id = $1`, bot)
	}
	return err
}

// retryFailingBots brings back those that answer again.
func (l *League) retryFailingBots(ctx context.Context) error {
	now := time.Now()
	due, err := loadBots(ctx, l.read, `reason <> '' AND NOT paused AND retry_ms <= $1 ORDER BY retry_ms LIMIT $2`, now.UnixMilli(), trialsAtOnce)
	errs := make([]error, len(due))
	var trying sync.WaitGroup
	for i, b := range due {
		trying.Go(func() {
			// Of all the processes, the one that moves the time does the trial.
			next := now.Add(time.Duration(min(b.failures-failuresToPause+1, maxTrialPauses)) * l.config.trialPause)
			mine, err := changed(l.store.Writer().ExecContext(ctx,
				`UPDATE bots SET failures = failures + 1, retry_ms = $2 WHERE id = $1 AND retry_ms <= $3`, b.ID, next.UnixMilli(), now.UnixMilli()))
			if errs[i] = err; mine {
				errs[i] = l.retry(ctx, &b)
			}
		})
	}
	trying.Wait()
	return errors.Join(err, errors.Join(errs...))
}
