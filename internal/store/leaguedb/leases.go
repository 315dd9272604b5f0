package leaguedb

import (
	"context"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

// UnclaimedJobs is a condition on River's jobs: that their games are still queued.
const UnclaimedJobs = `EXISTS (SELECT 1 FROM fixtures WHERE job = river_job.id AND status = 'queued')`

// Claim returns sql.ErrNoRows unless that is the game's latest attempt, and has not run before.
func (t Fixtures) Claim(ctx context.Context, id string, attempt int, lease time.Duration) (*Fixture, error) {
	var f Fixture
	return &f, f.scan(t.QueryRowContext(ctx, `UPDATE fixtures SET status = 'running', expires_ms = `+t.nowMs+` + $3
		WHERE id = $1 AND attempt = $2 AND status = 'queued' RETURNING `+fixtureColumns+`, (SELECT entry FROM league), (SELECT networks FROM league)`,
		id, attempt, lease.Milliseconds()), &f.Policy.Entry, &f.Policy.Networks)
}

// Renew returns the jobs that still had their leases.
func (t Fixtures) Renew(ctx context.Context, jobs []int64, lease time.Duration) ([]int64, error) {
	return store.Collect(ctx, t, scanOne[int64], `UPDATE fixtures SET expires_ms = `+t.nowMs+` + $1
		WHERE job IN `+listOf(jobs)+` AND status = 'running' RETURNING job`, lease.Milliseconds())
}

// Release ends a job's lease now.
func (t Fixtures) Release(ctx context.Context, job int64) error {
	return t.exec(ctx, `UPDATE fixtures SET expires_ms = 0 WHERE job = $1 AND status = 'running'`, job)
}

// Abandoned returns those whose leases have run out, and those of some further jobs.
func (t Fixtures) Abandoned(ctx context.Context, jobs []int64, limit int) ([]Fixture, error) {
	return t.where(ctx, `status = 'running' AND expires_ms < `+t.nowMs+` OR job IN `+listOf(jobs)+` LIMIT $1`, limit)
}

// Requeue stores a fixture's new attempt and job.
func (t Fixtures) Requeue(ctx context.Context, f *Fixture) error {
	return t.exec(ctx, `UPDATE fixtures SET status = 'queued', attempt = $2, job = $3 WHERE id = $1`, f.ID, f.Attempt, f.Job)
}

// DeleteJobs is for jobs that River takes for running, which its API does not delete.
func (t Fixtures) DeleteJobs(ctx context.Context, jobs []int64) error {
	return t.exec(ctx, `DELETE FROM river_job WHERE id IN `+listOf(jobs))
}

// Watch asks whoever plays a game to relay it.
func (t Fixtures) Watch(ctx context.Context, id string) error {
	return t.exec(ctx, `UPDATE fixtures SET watched = TRUE WHERE id = $1 AND NOT watched`, id)
}

// Watched returns the jobs that are to be relayed.
func (t Fixtures) Watched(ctx context.Context) ([]int64, error) {
	return store.Collect(ctx, t, scanOne[int64], `SELECT job FROM fixtures WHERE watched`)
}

// AddLines stores a part of a job's record, unless that part is there already.
func (t Fixtures) AddLines(ctx context.Context, job int64, part int, lines []byte) error {
	return t.exec(ctx, `INSERT INTO fixture_lines (fixture, attempt, part, data)
		SELECT id, attempt, $2, $3 FROM fixtures WHERE job = $1 ON CONFLICT DO NOTHING`, job, part, lines)
}

// Lines returns the parts of an attempt's record, from one on.
func (t Fixtures) Lines(ctx context.Context, id string, attempt, from int) ([][]byte, error) {
	return store.Collect(ctx, t, scanOne[[]byte], `SELECT data FROM fixture_lines WHERE fixture = $1 AND attempt = $2 AND part >= $3 ORDER BY part`, id, attempt, from)
}
