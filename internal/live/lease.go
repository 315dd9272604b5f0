package live

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

// Lease is until when a server may run its games, before another may take them over. The zero
// value has run out, and a nil one never does.
type Lease struct{ until atomic.Pointer[time.Time] }

// Extend never shortens it.
func (l *Lease) Extend(until time.Time) {
	for old := l.until.Load(); (old == nil || until.After(*old)) && !l.until.CompareAndSwap(old, &until); {
		old = l.until.Load()
	}
}

// End makes it run out now.
func (l *Lease) End() { l.until.Store(nil) }

// Left goes by whichever clock says less: the monotonic one stands still while a machine is suspended.
func (l *Lease) Left() time.Duration {
	until, now := l.until.Load(), time.Now()
	if until == nil {
		return 0
	}
	return min(until.Sub(now), until.Round(0).Sub(now))
}

// Await waits while the lease has run out. It reports false if the game has ended meanwhile.
func (l *Lease) Await(game context.Context) bool {
	if l == nil {
		return true
	}
	for l.Left() <= 0 && game.Err() == nil {
		overload.Sleep(game, 10*time.Millisecond)
	}
	return game.Err() == nil
}
