package league

import (
	"context"
	"database/sql"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

// failedKept is how long a failed game can still be looked up.
const failedKept = 7 * 24 * time.Hour

// finish takes a game out of the queue, stores it and rates it, all in one transaction. The
// first step succeeds once, and only for the latest attempt, so nothing is counted twice.
func (l *League) finish(ctx context.Context, tx *sql.Tx, f *fixture, e *ending) error {
	if e.failure != "" {
		return l.fail(ctx, tx, f, e)
	}
	latest, err := changed(tx.ExecContext(ctx, `DELETE FROM fixtures WHERE id = $1 AND attempt = $2 AND status <> 'failed'`, f.id, f.attempt))
	if !latest {
		return err
	}
	if err := store.Insert(ctx, tx, e.game, e.packed); err != nil || f.bots() == nil {
		return err
	}
	for seat, bot := range f.bots() {
		if err := l.noteHealth(ctx, tx, bot, &e.seats[seat]); err != nil {
			return err
		}
	}
	return insertResult(ctx, tx, f, e)
}

// fail leaves a ladder unchanged. A tournament must go on, so there the bots that came have won.
func (l *League) fail(ctx context.Context, tx *sql.Tx, f *fixture, e *ending) error {
	for i, s := range e.seats {
		if e.seats[i] = (showing{address: s.address, barred: s.barred, place: 1}); s.address == "" || s.barred {
			e.seats[i].place = 2
		}
		if !s.barred {
			continue
		}
		if err := l.bar(ctx, tx, f.plan.Seats[i].Bot, s.address); err != nil {
			return err
		}
	}
	latest, err := markFailed(ctx, tx, f, e.failure)
	if !latest || f.tournament == 0 {
		return err
	}
	return insertResult(ctx, tx, f, e)
}

// markFailed forgets the game's addresses. It reports whether that attempt was still to end.
func markFailed(ctx context.Context, tx *sql.Tx, f *fixture, failure string) (bool, error) {
	forgotten := plan{Rules: f.plan.Rules}
	for _, seat := range f.plan.Seats {
		forgotten.Seats = append(forgotten.Seats, seatPlan{Name: seat.Name})
	}
	return changed(tx.ExecContext(ctx, `UPDATE fixtures SET status = 'failed', failure = $3, expires_ms = $4, bots = NULL, guest = '', plan = $5
		WHERE id = $1 AND attempt = $2 AND `+unfinished, f.id, f.attempt, failure, time.Now().Add(failedKept).UnixMilli(), asJSON{forgotten}))
}

func insertResult(ctx context.Context, tx *sql.Tx, f *fixture, e *ending) error {
	summary := store.Summary{EndedAt: time.Now()}
	if e.failure == "" {
		summary = e.game.Summary
	}
	var result int64
	err := tx.QueryRowContext(ctx, `INSERT INTO results (game, ladder, tournament, match_number, turns, ended_ms) VALUES ($1, $2, $3, $4, $5, $6) RETURNING seq`,
		orNull(summary.ID), orNull(f.ladder), orNull(f.tournament), f.match, summary.Turns, summary.EndedAt.UnixMilli()).Scan(&result)
	if err != nil {
		return err
	}
	bots, places := f.bots(), make([]int, len(e.seats))
	for seat, s := range e.seats {
		places[seat] = s.place
	}
	after := make([]tally, len(bots))
	if f.ladder != 0 {
		if after, err = rateGame(ctx, tx, f.ladder, result, bots, places); err != nil {
			return err
		}
	}
	rows := make([][]any, len(bots))
	for seat, s := range e.seats {
		t := after[seat]
		rows[seat] = []any{result, seat, bots[seat], s.place, string(s.cause), s.timeouts, s.faults, asJSON{s.latencies}, f.ladder, t.games, t.Mu, t.Sigma}
	}
	values, args := valuesOf(rows...)
	_, err = tx.ExecContext(ctx, `INSERT INTO placings (result, seat, bot, place, cause, timeouts, faults, latencies, ladder, nth, mu, sigma) VALUES `+values, args...)
	return err
}
