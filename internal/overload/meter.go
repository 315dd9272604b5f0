package overload

import (
	"context"
	"runtime"
	"sync"
	"time"
)

const (
	beatInterval = 5 * time.Millisecond
	// An idle system's timers are up to this late.
	slack = 2 * time.Millisecond
	// Lateness follows a change within about this many beats.
	smoothing = 16
)

// Meter measures the time in which this process could not run, by how late a steady beat comes.
// The zero value is ready.
type Meter struct {
	mu       sync.Mutex
	users    int
	due      time.Time // of the next beat; zero while there is no beat
	total    time.Duration
	smoothed time.Duration
}

// Start has the meter measure until stop is called. Calls may overlap.
func (m *Meter) Start() (stop func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.users++; m.due.IsZero() {
		m.due = time.Now().Add(beatInterval)
		go m.run()
	}
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.users--
	}
}

func (m *Meter) run() {
	for going := true; going; going = m.beat() {
		time.Sleep(beatInterval)
		// A timer's goroutine goes to the head of the line. One with an answer to read does not.
		runtime.Gosched()
	}
}

func (m *Meter) beat() (going bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	late := m.overdue()
	m.total, m.smoothed = m.total+late, m.smoothed+(late-m.smoothed)/smoothing
	if m.due = time.Now().Add(beatInterval); m.users == 0 {
		m.due, m.smoothed = time.Time{}, 0
	}
	return m.users > 0
}

func (m *Meter) overdue() time.Duration {
	if m.due.IsZero() {
		return 0
	}
	return max(time.Since(m.due)-slack, 0)
}

// stalled includes a stall that is not over: when a process wakes, all its timers fire at once.
func (m *Meter) stalled() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.total + m.overdue()
}

// Lateness returns about how long work has had to wait for a processor of late.
func (m *Meter) Lateness() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return max(m.smoothed, m.overdue())
}

// WithTimeout is [context.WithTimeout] by a clock that stands still during stalls. When the
// time is up, the context's cause is [context.DeadlineExceeded].
func (m *Meter) WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	began, stalledBefore := time.Now(), m.stalled()
	var expire func()
	expire = func() {
		if left := timeout - time.Since(began) + m.stalled() - stalledBefore; left > 0 && ctx.Err() == nil {
			time.AfterFunc(max(left, time.Millisecond), expire)
		} else {
			cancel(context.DeadlineExceeded)
		}
	}
	timer := time.AfterFunc(timeout, expire)
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}
