package league

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/coil-arena/coil/internal/store"
)

// River cannot tell a long game from a dead worker, so a running game holds a short lease.
const (
	usualLease       = 10 * time.Second
	renewalsPerLease = 5
	requeuedAtOnce   = 2000
)

// holding is a game that this process is playing.
type holding struct {
	*fixture
	breakOff   context.CancelFunc
	transcript transcript
	relayed    relayed // only the relay touches it
}

// holdings are by the ID of their jobs, which no two attempts share.
type holdings struct {
	mu    sync.Mutex
	byJob map[int64]*holding
}

func (h *holdings) add(ctx context.Context, f *fixture) (context.Context, *holding) {
	ctx, cancel := context.WithCancel(ctx)
	held := &holding{fixture: f, breakOff: cancel}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byJob == nil {
		h.byJob = map[int64]*holding{}
	}
	h.byJob[f.job] = held
	return ctx, held
}

func (h *holdings) remove(held *holding) {
	held.breakOff()
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byJob, held.job)
}

func (h *holdings) now() map[int64]*holding {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.byJob)
}

// claim returns sql.ErrNoRows unless the job is the game's latest attempt, and has not run before.
func (l *League) claim(ctx context.Context, job gameJob) (*fixture, error) {
	var f fixture
	return &f, l.store.Writer().QueryRowContext(ctx, `UPDATE fixtures SET status = 'running', expires_ms = `+l.store.NowMs()+` + $3
		WHERE id = $1 AND attempt = $2 AND status = 'queued' RETURNING `+fixtureColumns+`, (SELECT entry FROM league), (SELECT networks FROM league)`,
		job.Game, job.Attempt, l.config.lease.Milliseconds()).Scan(append(f.fields(), &f.policy.entry, &f.policy.networks)...)
}

// giveUp ends a lease early. Should that fail, the lease runs out by itself.
func (l *League) giveUp(ctx context.Context, f *fixture, cause error) {
	if ctx.Err() == nil {
		l.config.Log.Warn("a game was broken off, and will be played again", "game", f.id, "error", cause)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_, _ = l.store.Writer().ExecContext(ctx, `UPDATE fixtures SET expires_ms = 0 WHERE job = $1 AND status = 'running'`, f.job)
}

// leaseKeeper renews this process's leases, and puts back in the queue the games of any that is gone.
type leaseKeeper struct {
	*League
	lastOutage time.Time
}

func (k *leaseKeeper) keep(ctx context.Context) (err error) {
	defer func() {
		if err != nil {
			k.lastOutage = time.Now()
		}
	}()
	if err := k.renew(ctx); err != nil {
		return err
	}
	// Nobody could renew during an outage, so the others get time to.
	if time.Since(k.lastOutage) < k.config.lease/2 {
		return nil
	}
	return k.store.Exclusively(ctx, k.requeueAbandoned)
}

// renew breaks off any game whose lease has gone to another attempt.
func (l *League) renew(ctx context.Context) error {
	held := l.held.now()
	if len(held) == 0 {
		return nil
	}
	renewed, err := store.Collect(ctx, l.store.Writer(), scanOne[int64], `UPDATE fixtures SET expires_ms = `+l.store.NowMs()+` + $1
		WHERE job IN `+listOf(slices.Collect(maps.Keys(held)))+` AND status = 'running' RETURNING job`, l.config.lease.Milliseconds())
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

func (l *League) requeueAbandoned(ctx context.Context, tx *sql.Tx) error {
	stranded, err := l.strandedJobs(ctx, tx)
	if err != nil {
		return err
	}
	abandoned, err := loadFixtures(ctx, tx, `status = 'running' AND expires_ms < `+l.store.NowMs()+` OR job IN `+listOf(stranded)+` LIMIT $1`, requeuedAtOnce)
	if err != nil {
		return err
	}
	var again []*fixture
	var oldJobs []int64
	for _, f := range abandoned {
		f.attempt++
		again, oldJobs = append(again, &f), append(oldJobs, f.job)
	}
	if err := l.dispatch(ctx, tx, again); err != nil {
		return err
	}
	for _, f := range again {
		if _, err := tx.ExecContext(ctx, `UPDATE fixtures SET status = 'queued', attempt = $2, job = $3 WHERE id = $1`, f.id, f.attempt, f.job); err != nil {
			return err
		}
	}
	if len(again) > 0 {
		l.config.Log.Info("interrupted games are back in the queue", "games", len(again))
		// River would take these for running for ever, and its API deletes no job that is.
		if _, err := tx.ExecContext(ctx, `DELETE FROM river_job WHERE id IN `+listOf(oldJobs)); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM fixtures WHERE status = 'failed' AND expires_ms < $1`, time.Now().UnixMilli())
	return err
}

// strandedJobs finds those that a process took from River, and died before it could claim their games.
func (l *League) strandedJobs(ctx context.Context, tx *sql.Tx) (stranded []int64, err error) {
	unclaimed, err := l.river.JobListTx(ctx, tx, river.NewJobListParams().States(rivertype.JobStateRunning).First(requeuedAtOnce).
		Where(`EXISTS (SELECT 1 FROM fixtures WHERE job = river_job.id AND status = 'queued')`))
	if err != nil {
		return nil, err
	}
	for _, job := range unclaimed.Jobs {
		if job.AttemptedAt != nil && time.Since(*job.AttemptedAt) > l.config.lease {
			stranded = append(stranded, job.ID)
		}
	}
	return stranded, nil
}
