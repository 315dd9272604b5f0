// Package overload measures how late this process is, so that other work can give way to live
// ticks, and a bot's clock can leave out our own stalls. It does not know what the work is.
package overload

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"
	"time"
)

// Ticks are judged a window at a time, so that one stall, which makes many late at once, counts once.
const window = 100 * time.Millisecond

const (
	// Other work pauses after a window in which more than a tenth of the ticks were this late.
	pressedAt = 3 * time.Millisecond
	// Fewer late ticks than this are chance, and no reason to weaken a room's bots.
	leastPressing = 3
	pauseWindows  = 8
	// The process is overloaded while a quarter of its last 16 windows had as many that were this late.
	overloadedAt      = 6 * time.Millisecond
	overloadedWindows = 4

	pausePoll = 10 * time.Millisecond
)

// Gauge collects the lateness of a process's ticks. The zero value is ready.
type Gauge struct {
	observer atomic.Pointer[func(late time.Duration)]
	use      atomic.Int64 // see [Gauge.NoteUse]

	mu                    sync.Mutex
	ends                  time.Time // of the window that is being counted
	ticks, late, veryLate int
	// These have a bit for each past window, the latest lowest.
	pressed, overloaded uint16
}

// Observe has each tick's lateness passed on, on its game's goroutine.
func (g *Gauge) Observe(observer func(late time.Duration)) { g.observer.Store(&observer) }

// Note counts a tick.
func (g *Gauge) Note(now time.Time, late time.Duration) {
	if observer := g.observer.Load(); observer != nil {
		(*observer)(late)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.advance(now, late > window)
	g.ticks++
	if late > pressedAt {
		g.late++
	}
	if late > overloadedAt {
		g.veryLate++
	}
}

// advance closes the windows that have passed. One with no ticks was quiet, unless they were held up.
func (g *Gauge) advance(now time.Time, heldUp bool) {
	if now.Before(g.ends) {
		return
	}
	empty := min(now.Sub(g.ends)/window, 16)
	push := func(windows uint16, count int) uint16 {
		if windows <<= 1; count*10 > g.ticks {
			windows |= 1
		}
		if windows <<= empty; heldUp {
			windows |= 1<<empty - 1
		}
		return windows
	}
	if g.late < leastPressing {
		g.late = 0
	}
	g.pressed, g.overloaded = push(g.pressed, g.late), push(g.overloaded, g.veryLate)
	g.ends, g.ticks, g.late, g.veryLate = now.Add(window), 0, 0, 0
}

func (g *Gauge) read() (pressed, overloaded uint16) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.advance(time.Now(), false)
	return g.pressed, g.overloaded
}

// Pressed reports whether ticks have just been late, or are about to be.
func (g *Gauge) Pressed() bool {
	pressed, _ := g.read()
	return pressed&(1<<pauseWindows-1) != 0 || g.use.Load() > pressedUse
}

// OftenPressed reports whether the process has little time to spare, or other work keeps taking it.
func (g *Gauge) OftenPressed() bool {
	pressed, _ := g.read()
	return bits.OnesCount16(pressed) >= overloadedWindows
}

// Overloaded reports whether ticks keep being late, although other work gives way.
func (g *Gauge) Overloaded() bool {
	_, overloaded := g.read()
	return bits.OnesCount16(overloaded) >= overloadedWindows
}

// GiveWay waits while the gauge, which may be nil, is pressed. It returns after atMost in any
// case, so that work is slowed and never starved.
func (g *Gauge) GiveWay(ctx context.Context, atMost time.Duration) {
	for g != nil && atMost > 0 && g.Pressed() && Sleep(ctx, min(pausePoll, atMost)) {
		atMost -= pausePoll
	}
}
