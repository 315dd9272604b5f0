package queue

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const requeuedAtOnce = 2000

// holding is a game that this process is playing. River cannot tell a long game from a dead
// worker, so it holds a short lease.
type holding struct {
	*leaguedb.Fixture
	breakOff   context.CancelFunc
	transcript transcript
	relayed    relayed // only the relay touches it
}

// holdings are by the ID of their jobs, which no two attempts share.
type holdings struct {
	mu    sync.Mutex
	byJob map[int64]*holding
}

func (h *holdings) add(ctx context.Context, f *leaguedb.Fixture) (context.Context, *holding) {
	ctx, cancel := context.WithCancel(ctx)
	held := &holding{Fixture: f, breakOff: cancel}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byJob == nil {
		h.byJob = map[int64]*holding{}
	}
	h.byJob[f.Job] = held
	return ctx, held
}

func (h *holdings) remove(held *holding) {
	held.breakOff()
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byJob, held.Job)
}

func (h *holdings) now() map[int64]*holding {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.byJob)
}

// Playing returns how many games this process is playing.
func (q *Queue) Playing() int { return len(q.held.now()) }

// giveUp ends a lease early. Should that fail, the lease runs out by itself.
func (q *Queue) giveUp(ctx context.Context, f *leaguedb.Fixture, cause error) {
	if ctx.Err() == nil {
		q.config.Log.Warn("a game was broken off, and will be played again", "game", f.ID, "error", cause)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = q.db.Write.Fixtures.Release(ctx, f.Job)
}

// KeepLeases renews this process's leases, and puts back in the queue the games of any that is
// gone. One goroutine must call it several times in each lease.
func (q *Queue) KeepLeases(ctx context.Context) error {
	err := q.renew(ctx)
	// Nobody could renew during an outage, so the others get time to.
	if err == nil && time.Since(q.lastOutage) >= q.config.Lease/2 {
		err = q.db.Exclusively(ctx, q.requeueAbandoned)
	}
	if err != nil {
		q.lastOutage = time.Now()
	}
	return err
}

// renew breaks off any game whose lease has gone to another attempt.
func (q *Queue) renew(ctx context.Context) error {
	held := q.held.now()
	if len(held) == 0 {
		return nil
	}
	renewed, err := q.db.Write.Fixtures.Renew(ctx, slices.Collect(maps.Keys(held)), q.config.Lease)
	if err != nil {
		return err
	}
	for _, job := range renewed {
		delete(held, job)
	}
	for _, lost := range held {
		lost.breakOff()
	}
	return nil
}

func (q *Queue) requeueAbandoned(ctx context.Context, tx leaguedb.Tables) error {
	stranded, err := q.strandedJobs(ctx, tx)
	if err != nil {
		return err
	}
	abandoned, err := tx.Fixtures.Abandoned(ctx, stranded, requeuedAtOnce)
	if err != nil {
		return err
	}
	var again []*leaguedb.Fixture
	var oldJobs []int64
	for _, f := range abandoned {
		f.Attempt++
		again, oldJobs = append(again, &f), append(oldJobs, f.Job)
	}
	if err := q.dispatch(ctx, tx, again); err != nil {
		return err
	}
	for _, f := range again {
		if err := tx.Fixtures.Requeue(ctx, f); err != nil {
			return err
		}
	}
	if len(again) > 0 {
		q.config.Log.Info("interrupted games are back in the queue", "games", len(again))
		if err := tx.Fixtures.DeleteJobs(ctx, oldJobs); err != nil {
			return err
		}
	}
	return tx.Fixtures.ForgetFailed(ctx, time.Now())
}

// strandedJobs finds those that a process took from River, and died before it could claim their games.
func (q *Queue) strandedJobs(ctx context.Context, tx leaguedb.Tables) (stranded []int64, err error) {
	unclaimed, err := q.river.JobListTx(ctx, tx.Tx, river.NewJobListParams().States(rivertype.JobStateRunning).First(requeuedAtOnce).Where(leaguedb.UnclaimedJobs))
	if err != nil {
		return nil, err
	}
	for _, job := range unclaimed.Jobs {
		if job.AttemptedAt != nil && time.Since(*job.AttemptedAt) > q.config.Lease {
			stranded = append(stranded, job.ID)
		}
	}
	return stranded, nil
}
