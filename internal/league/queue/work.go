package queue

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// retryPause is the wait before a job or a result is offered again.
const retryPause = 500 * time.Millisecond

// work does one attempt at a game. Once that is claimed, its lease and not River sees to any
// further attempt, so the job counts as done however it goes.
func (q *Queue) work(ctx context.Context, job *river.Job[gameJob]) error {
	if guest := job.Args.Guest; guest != "" {
		leave, ok := q.shares.take(job.Queue, guest, q.placesIn(job.Queue))
		if !ok {
			return river.JobSnooze(sharePause)
		}
		defer leave()
	}
	// The wait ends well before the job would be taken for stranded.
	waiting, cancel := context.WithTimeout(ctx, q.config.Lease/3)
	admitted := q.admission.enter(waiting)
	if cancel(); !admitted {
		return river.JobSnooze(retryPause) // another worker may have room
	}
	defer q.admission.leave()

	f, err := q.db.Write.Fixtures.Claim(ctx, job.Args.Game, job.Args.Attempt, q.config.Lease)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil // a later attempt has the game, or its ladder is gone
	case err != nil:
		return river.JobSnooze(retryPause)
	}
	ctx, held := q.held.add(ctx, f)
	defer q.held.remove(held)

	ending, err := q.play(ctx, held)
	if err == nil {
		err = q.report(ctx, f, ending)
	}
	if err != nil {
		q.giveUp(ctx, f, err)
	}
	return nil
}

// report keeps trying while the database fails, so that an outage costs no finished game.
func (q *Queue) report(ctx context.Context, f *leaguedb.Fixture, e *ending) error {
	transact := q.db.Exclusively
	if f.Bots() != nil {
		transact = q.db.Change
	}
	for told := false; ; told = true {
		err := transact(ctx, func(ctx context.Context, tx leaguedb.Tables) error { return q.finish(ctx, tx, f, e) })
		if err == nil {
			return nil
		}
		if !told && ctx.Err() == nil {
			q.config.Log.Warn("a result waits for the database", "game", f.ID, "error", err)
		}
		if !overload.Sleep(ctx, retryPause) {
			return ctx.Err()
		}
	}
}
