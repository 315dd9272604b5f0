package cluster

import (
	"context"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

const (
	// shortestFreeze is less than any client waits for a socket before it opens another.
	shortestFreeze = 4 * time.Second
	// backlogTime is long enough to read the requests that piled up during a freeze.
	backlogTime = 2 * time.Second
)

// freezes notices when the process has stood still. A socket that was asked for meanwhile may
// have been given up, and would take the place of the one that its player has opened since.
type freezes struct {
	mu         sync.Mutex
	seen, woke time.Time
}

func (f *freezes) watch(ctx context.Context) {
	for f.justWoke(); overload.Sleep(ctx, retryInterval); {
		f.justWoke()
	}
}

func (f *freezes) justWoke() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	if !f.seen.IsZero() && now.Sub(f.seen) > shortestFreeze {
		f.woke = now
	}
	f.seen = now
	return now.Sub(f.woke) < backlogTime
}
