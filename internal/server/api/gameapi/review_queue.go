package gameapi

import (
	"context"
	"net/netip"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/expert/review"
)

// Some that have ended stay in memory, for games that are not stored and for a full disk.
const maxEndedReviews = 16

const reviewNone, reviewQueued, reviewRunning, reviewDone, reviewFailed = "none", "queued", "running", "done", "failed"

type reviewState struct {
	Status   string         `json:"status" enum:"none,queued,running,done,failed"`
	Ahead    int            `json:"ahead,omitempty" doc:"How many reviews must end before it starts"`
	Progress float64        `json:"progress" doc:"From 0 to 1"`
	Error    string         `json:"error,omitempty"`
	Review   *review.Review `json:"review,omitempty"`
}

type reviewMaker func(ctx context.Context, id string, progress func(float64)) (*review.Review, error)

// reviewQueue makes one review at a time, which leaves the other processors to live games.
// Addresses take turns. The guard bounds how many wait.
type reviewQueue struct {
	added   chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup

	mu   sync.Mutex
	jobs []*reviewJob // those that have ended, and then the others in order
}

type reviewJob struct {
	id   string
	from netip.Prefix
	done func()
	reviewState
}

func (j *reviewJob) ended() bool { return j.Status == reviewDone || j.Status == reviewFailed }

func newReviewQueue(maker reviewMaker) *reviewQueue {
	ctx, stop := context.WithCancel(context.Background())
	q := &reviewQueue{added: make(chan struct{}, 1), stop: stop}
	q.running.Go(func() {
		for ctx.Err() == nil {
			if job := q.take(); job != nil {
				q.run(ctx, job, maker)
				continue
			}
			select {
			case <-q.added:
			case <-ctx.Done():
			}
		}
	})
	return q
}

func (q *reviewQueue) take() *reviewJob {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, job := range q.jobs {
		if job.Status == reviewQueued {
			job.Status = reviewRunning
			return job
		}
	}
	return nil
}

func (q *reviewQueue) run(ctx context.Context, job *reviewJob, maker reviewMaker) {
	defer job.done()
	set := func(state reviewState) {
		q.mu.Lock()
		defer q.mu.Unlock()
		job.reviewState = state
		if len(q.jobs) > maxEndedReviews && q.jobs[maxEndedReviews].ended() {
			q.jobs = slices.Delete(q.jobs, 0, 1)
		}
	}
	if result, err := maker(ctx, job.id, func(done float64) { set(reviewState{Status: reviewRunning, Progress: done}) }); err != nil {
		set(reviewState{Status: reviewFailed, Error: err.Error()})
	} else {
		set(reviewState{Status: reviewDone, Progress: 1, Review: result})
	}
}

// add queues a game, unless it is or has been in the queue. It tries a failed one again.
// It calls done once this request holds no place.
func (q *reviewQueue) add(id string, from netip.Prefix, done func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = slices.DeleteFunc(q.jobs, func(j *reviewJob) bool { return j.id == id && j.Status == reviewFailed })
	if slices.ContainsFunc(q.jobs, func(j *reviewJob) bool { return j.id == id }) {
		done()
		return
	}
	// An address's nth review goes before any other's that is more than its nth.
	place, ahead := len(q.jobs), map[netip.Prefix]int{}
	for i, job := range q.jobs {
		if job.ended() {
			continue
		}
		switch ahead[job.from]++; {
		case job.from == from:
			place = len(q.jobs)
		case ahead[job.from] > ahead[from]+1:
			place = min(place, i)
		}
	}
	q.jobs = slices.Insert(q.jobs, place, &reviewJob{id, from, done, reviewState{Status: reviewQueued}})
	select {
	case q.added <- struct{}{}:
	default:
	}
}

func (q *reviewQueue) waiting() (n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, job := range q.jobs {
		if job.Status == reviewQueued {
			n++
		}
	}
	return n
}

func (q *reviewQueue) look(id string) reviewState {
	q.mu.Lock()
	defer q.mu.Unlock()
	ahead := 0
	for _, job := range q.jobs {
		if job.id == id {
			state := job.reviewState
			state.Ahead = ahead
			return state
		}
		if !job.ended() {
			ahead++
		}
	}
	return reviewState{Status: reviewNone}
}

func (q *reviewQueue) close() {
	q.stop()
	q.running.Wait()
}
