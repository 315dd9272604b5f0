package overload

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func timeOut(t *testing.T, m *Meter, meanwhile func()) time.Duration {
	began := time.Now()
	ctx, cancel := m.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	meanwhile()
	if <-ctx.Done(); !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		t.Errorf("the cause is %v", context.Cause(ctx))
	}
	return time.Since(began)
}

func TestAClockRunsOnTimeWithoutStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m Meter
		release := m.Start()
		if took := timeOut(t, &m, func() {}); took != 100*time.Millisecond || m.Lateness() != 0 {
			t.Errorf("took %v, at a lateness of %v", took, m.Lateness())
		}
		release()
		time.Sleep(2 * beatInterval) // the bubble fails if the beat goes on
	})
}

// The league's tests stop a real process. Here the beat is only made to look late.
func TestAClockStandsStillDuringAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m Meter
		release := m.Start()
		took := timeOut(t, &m, func() {
			m.mu.Lock()
			m.due = m.due.Add(-300*time.Millisecond - slack)
			m.mu.Unlock()
			if m.Lateness() < 200*time.Millisecond {
				t.Errorf("the lateness is %v", m.Lateness())
			}
		})
		if took != 400*time.Millisecond || m.Lateness() > time.Millisecond {
			t.Errorf("took %v, and left a lateness of %v", took, m.Lateness())
		}
		release()
		time.Sleep(2 * beatInterval)
	})
}
