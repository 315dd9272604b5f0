package live

import (
	"time"

	"github.com/coil-arena/coil/internal/strain"
)

// Clock paces a game's ticks.
type Clock struct {
	gauge *strain.Gauge
	due   time.Time // the next tick's place on the schedule
	last  time.Time // when the last tick really was
}

// maxBacklog is how many late ticks are made up for. After a longer stall,
// racing to catch up would crash every snake, so the time is written off.
const maxBacklog = 2

// StartClock returns a clock whose first tick is due now.
func StartClock(gauge *strain.Gauge) Clock {
	now := time.Now()
	return Clock{gauge: gauge, due: now, last: now}
}

// Tick notes a tick, and returns the time until the next. The schedule advances
// from itself and not from now, so lateness does not add up.
func (c *Clock) Tick(period time.Duration) time.Duration {
	now := time.Now()
	late := now.Sub(c.due)
	if c.gauge.Note(now, late); late > maxBacklog*period {
		c.due = now
	}
	c.due, c.last = c.due.Add(period), now
	return max(c.due.Sub(now), period/2)
}

// Last returns the time of the latest tick, or else of the start.
func (c *Clock) Last() time.Time { return c.last }
