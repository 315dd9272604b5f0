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

// Meter notes how late a steady beat comes. It beats only while a context is attached.
// The zero value is ready.
type Meter struct {
	mu       sync.Mutex
	attached int
	due      time.Time // of the next beat; zero while there is no beat
	total    time.Duration
	smoothed time.Duration
}

type meterKey struct{}

// Attach returns a context under which [WithTimeout] leaves stalls out, until release is called.
func (m *Meter) Attach(ctx context.Context) (_ context.Context, release func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.attached++; m.due.IsZero() {
		m.due = time.Now().Add(beatInterval)
		go m.run()
	}
	return context.WithValue(ctx, meterKey{}, m), func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.attached--
	}
}

// Metered reports whether a context has a meter.
func Metered(ctx context.Context) bool { return ctx.Value(meterKey{}) != nil }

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
	if m.due = time.Now().Add(beatInterval); m.attached == 0 {
		m.due, m.smoothed = time.Time{}, 0
	}
	return m.attached > 0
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

// WithTimeout is [context.WithTimeout], except that under a meter its clock stands still
// during stalls. Either way, the context's cause is then [context.DeadlineExceeded].
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	m, metered := ctx.Value(meterKey{}).(*Meter)
	if !metered {
		return context.WithTimeout(ctx, timeout)
	}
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
