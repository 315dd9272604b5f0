package league

import (
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"sync"
	"syscall"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/outbound"
	"github.com/coil-arena/coil/internal/plain"
)

const (
	// A bot is paused after this many games in a row in which most of its moves were faults.
	failuresToPause = 3
	// Its trials then come this far apart, and ever further, up to maxTrialPauses times as far.
	usualTrialPause = 10 * time.Second
	maxTrialPauses  = 12
	trialsAtOnce    = 16
)

// forThePublic leaves out of a fault what the bot and the network said, which may hold its address.
func forThePublic(fault *battlesnake.Fault) *battlesnake.Fault {
	message := fault.Message
	switch fault.Kind {
	case battlesnake.Timeout: // its words are all ours
	case battlesnake.Unreachable:
		message = "could not be reached" + whyUnreachable(fault)
	case battlesnake.BadStatus:
		message = fmt.Sprintf("answered with status %d", fault.Status)
	default:
		message = fmt.Sprintf("gave an %s", fault.Kind)
	}
	return &battlesnake.Fault{Kind: fault.Kind, Message: message, Status: fault.Status}
}

func whyUnreachable(err error) string {
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		return " (connection refused)"
	case errors.Is(err, outbound.ErrPrivate):
		return " (its network is not allowed)"
	case errors.As(err, new(*net.DNSError)):
		return " (its name was not found)"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return " (its certificate is not valid)"
	}
	return ""
}

// noteHealth pauses a bot that keeps failing.
func (l *League) noteHealth(ctx context.Context, tx *sql.Tx, bot int64, s *showing) (err error) {
	if s.lastFault != nil {
		_, err = tx.ExecContext(ctx, `UPDATE bots SET last_fault = $2 WHERE id = $1 AND address = $3`, bot, plain.Line(s.lastFault.Message), s.address)
	}
	switch {
	case err != nil:
	case 2*s.faults > s.moves:
		reason := fmt.Sprintf("it failed most moves of %d games in a row: it %s", failuresToPause, forThePublic(s.lastFault).Message)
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
