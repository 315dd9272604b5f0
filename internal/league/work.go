package league

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"
)

// retryPause is the wait before a job or a result is offered again.
const retryPause = 500 * time.Millisecond

// work does one attempt at a game. Once that is claimed, its lease and not River sees to any
// further attempt, so the job counts as done however it goes.
func (l *League) work(ctx context.Context, job *river.Job[gameJob]) error {
	if guest := job.Args.Guest; guest != "" {
		leave, ok := l.shares.take(job.Queue, guest, l.placesIn(job.Queue))
		if !ok {
			return river.JobSnooze(sharePause)
		}
		defer leave()
	}
	// The wait ends well before the job would be taken for stranded.
	waiting, cancel := context.WithTimeout(ctx, l.config.lease/3)
	admitted := l.door.enter(waiting)
	if cancel(); !admitted {
		return river.JobSnooze(retryPause) // another worker may have room
	}
	defer l.door.leave()

	f, err := l.claim(ctx, job.Args)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil // a later attempt has the game, or its ladder is gone
	case err != nil:
		return river.JobSnooze(retryPause)
	}
	ctx, held := l.held.add(ctx, f)
	defer l.held.remove(held)

	ending, err := l.play(ctx, held)
	if err == nil {
		err = l.report(ctx, f, ending)
	}
	if err != nil {
		l.giveUp(ctx, f, err)
	}
	return nil
}

// report keeps trying while the database fails, so that an outage costs no finished game.
func (l *League) report(ctx context.Context, f *fixture, e *ending) error {
	transact := l.store.Exclusively
	if f.bots() != nil {
		transact = l.change
	}
	for told := false; ; told = true {
		err := transact(ctx, func(ctx context.Context, tx *sql.Tx) error { return l.finish(ctx, tx, f, e) })
		if err == nil {
			return nil
		}
		if !told && ctx.Err() == nil {
			l.config.Log.Warn("a result waits for the database", "game", f.id, "error", err)
		}
		if !sleep(ctx, retryPause) {
			return ctx.Err()
		}
	}
}
