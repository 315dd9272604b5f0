package leaguedb

import (
	"context"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
)

// What is learnt of an address is dropped if the bot has left it meanwhile.

// SaveTrial also clears a bot's failures if it passed.
func (t Bots) SaveTrial(ctx context.Context, b *Bot, trial model.Trial) error {
	if trial.Problem != "" {
		return t.exec(ctx, `UPDATE bots SET trial = $3 WHERE id = $1 AND address = $2`, b.ID, b.Address, asJSON{trial})
	}
	return t.exec(ctx, `UPDATE bots SET trial = $3, color = $4, failures = 0, reason = '' WHERE id = $1 AND address = $2`, b.ID, b.Address, asJSON{trial}, trial.Color)
}

// SetLastFault keeps a fault for the bot's owner.
func (t Bots) SetLastFault(ctx context.Context, id int64, address, message string) error {
	return t.exec(ctx, `UPDATE bots SET last_fault = $3 WHERE id = $1 AND address = $2`, id, address, message)
}

// Failure is some more failed games. A bot that has had Limit of them in a row is failing.
type Failure struct {
	Games, Limit int
	Reason       string
	Retry        time.Time
}

// AddFailure counts one.
func (t Bots) AddFailure(ctx context.Context, id int64, address string, f Failure) error {
	return t.exec(ctx, `UPDATE bots SET failures = failures + $3, reason = CASE WHEN failures + $3 >= $4 THEN $5 ELSE '' END, retry_ms = $6
		WHERE id = $1 AND address = $2`, id, address, f.Games, f.Limit, f.Reason, f.Retry.UnixMilli())
}

// ClearFailures makes a bot active again, unless it is paused.
func (t Bots) ClearFailures(ctx context.Context, id int64) error {
	return t.exec(ctx, `UPDATE bots SET failures = 0, reason = '' WHERE id = $1`, id)
}

// FailingBecause returns those that are failing for a reason.
func (t Bots) FailingBecause(ctx context.Context, reason string) ([]Bot, error) {
	return t.where(ctx, `reason = $1 ORDER BY id`, reason)
}

// DueForRetry returns failing bots whose time has come.
func (t Bots) DueForRetry(ctx context.Context, now time.Time, limit int) ([]Bot, error) {
	return t.where(ctx, `reason <> '' AND NOT paused AND retry_ms <= $1 ORDER BY retry_ms LIMIT $2`, now.UnixMilli(), limit)
}

// ClaimRetry moves a bot's time on, and reports whether this call was the one to do so.
func (t Bots) ClaimRetry(ctx context.Context, id int64, now, next time.Time) (bool, error) {
	return t.reaches(ctx, `UPDATE bots SET failures = failures + 1, retry_ms = $2 WHERE id = $1 AND retry_ms <= $3`, id, next.UnixMilli(), now.UnixMilli())
}
