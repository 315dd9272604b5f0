package battlesnake

import (
	"cmp"
	"hash/maphash"
	"sync"
	"time"
)

const (
	// However long a request offers, a bot thinks no longer than this.
	maxTimeout = 60_000 // milliseconds
	// lags holds between this many snakes and twice as many.
	snakesKept = 4096
)

// lags learns, for each snake, how much of its time goes on the network. The latency
// that a request tells includes the bot's own thinking, so that has to be remembered.
type lags struct {
	seed          maphash.Seed
	mu            sync.Mutex
	recent, older map[uint64]lastMove
}

type lastMove struct {
	turn       int
	spent, lag time.Duration
}

func newLags() *lags { return &lags{seed: maphash.MakeSeed(), recent: map[uint64]lastMove{}} }

// allow returns how long the bot may take over a request, and a function to tell how long it took.
func (l *lags) allow(r *Request) (time.Duration, func(spent time.Duration)) {
	timeoutMillis := min(cmp.Or(max(r.Game.Timeout, 0), defaultTimeout), maxTimeout)
	timeout := time.Duration(timeoutMillis) * time.Millisecond
	lag := time.Duration(min(max(int(r.You.Latency), 0), timeoutMillis)) * time.Millisecond

	key := maphash.Comparable(l.seed, [2]string{r.Game.ID, r.You.ID})
	var measured time.Duration
	if last, found := l.find(key); found && last.turn == r.Turn-1 {
		// One slow exchange is a warning of more, so it is forgotten gradually.
		measured = max(lag-last.spent, last.lag*15/16)
		lag = measured
	}
	allowed := max(timeout*4/5-lag, (timeout-lag)/2, timeout/100)
	if r.Turn == 0 {
		allowed /= 2 // nothing is known of the network yet, and little is at stake
	}
	return allowed, func(spent time.Duration) { l.keep(key, lastMove{r.Turn, spent, measured}) }
}

func (l *lags) find(key uint64) (lastMove, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	last, found := l.recent[key]
	if !found {
		last, found = l.older[key]
	}
	return last, found
}

func (l *lags) keep(key uint64, last lastMove) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.recent) >= snakesKept {
		l.recent, l.older = map[uint64]lastMove{}, l.recent
	}
	l.recent[key] = last
}
