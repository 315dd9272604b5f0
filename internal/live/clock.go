package live

import (
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

// Clock paces a game's ticks.
type Clock struct {
	gauge *overload.Gauge
	due   time.Time // the next tick's place on the schedule
	last  time.Time // when the last tick really was

	busy    time.Duration // the game's own work since then
	excused bool          // while it is behind through that work
}

// maxBacklog is how many late ticks are made up for. After a longer stall,
// racing to catch up would crash every snake, so the time is written off.
const maxBacklog = 2

// heavyWork between two ticks makes a game late by itself. A usual tick takes a fiftieth of it.
const heavyWork = 5 * time.Millisecond

// StartClock returns a clock whose first tick is due now.
func StartClock(gauge *overload.Gauge) Clock {
	now := time.Now()
	return Clock{gauge: gauge, due: now, last: now}
}

// Tick notes a tick, and returns the time until the next. The schedule advances
// from itself and not from now, so lateness does not add up.
func (c *Clock) Tick(period time.Duration) time.Duration {
	now := time.Now()
	late := now.Sub(c.due)
	if c.excused = c.excused || c.busy > heavyWork; !c.excused {
		c.gauge.Note(now, late)
	}
	if late > maxBacklog*period {
		c.due = now
	}
	c.due, c.last, c.busy = c.due.Add(period), now, 0
	c.excused = c.excused && c.due.Sub(now) < period/2
	return max(c.due.Sub(now), period/2)
}

// Spend notes time that the game has spent working. Ticks that are late through heavy work of
// its own are kept from the gauge, or one slow game would have the server turn everyone away.
func (c *Clock) Spend(d time.Duration) { c.busy += d }

// Last returns the time of the latest tick, or else of the start.
func (c *Clock) Last() time.Time { return c.last }
