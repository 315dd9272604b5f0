package store

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

const (
	maxWaitingBytes = 64 << 20
	retryInterval   = 2 * time.Second
	pruneInterval   = time.Minute
	saveTimeout     = 10 * time.Second
)

// ErrDropped is for players, and is final: the game will not be tried again.
var ErrDropped = errors.New("too many games are waiting for the server's database")

// Saver saves games and scores for those who cannot wait, and prunes old ones. While the store fails,
// games wait in memory and are tried again.
type Saver struct {
	store   *Store
	log     *slog.Logger
	wake    chan struct{}
	scored  chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup

	mu           sync.Mutex
	waiting      []*errand
	waitingBytes int
	unsaved      int // those that wait, and those that are being saved
	scores       map[scoreKey]datedScore
	trouble      error
}

type errand struct {
	game   *Game
	done   func(error)
	failed bool
}

// NewSaver starts a saver. Close it before its store.
func NewSaver(s *Store, keep Keep, log *slog.Logger) *Saver {
	ctx, stop := context.WithCancel(context.Background())
	c := &Saver{store: s, log: log, wake: make(chan struct{}, 1), scored: make(chan struct{}, 1), stop: stop, scores: map[scoreKey]datedScore{}}
	c.running.Go(func() { c.saveUntil(ctx) })
	c.running.Go(func() { c.saveScoresUntil(ctx) })
	if keep != (Keep{}) {
		c.running.Go(func() { c.pruneUntil(ctx, keep) })
	}
	return c
}

// Save never waits. Unless it returns ErrDropped, done is called on another goroutine: with
// nil once the game is on disk, and before that with an error for players if the first try fails.
func (c *Saver) Save(g *Game, done func(error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waitingBytes > maxWaitingBytes {
		return ErrDropped
	}
	c.waiting, c.waitingBytes = append(c.waiting, &errand{game: g, done: done}), c.waitingBytes+g.size()
	c.unsaved++
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return nil
}

func (g *Game) size() int { return cap(g.Lines) + rowBytes }

// Waiting returns how many games have yet to be saved.
func (c *Saver) Waiting() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.unsaved
}

// Trouble returns why games are not being saved, for players, or nil if they are.
func (c *Saver) Trouble() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.trouble
}

// Close tries once more to save what is waiting.
func (c *Saver) Close() {
	c.stop()
	c.running.Wait()
	if left := c.saveWaiting(); left > 0 {
		c.log.Error("stopping with games that could not be saved", "games", left)
	}
	if err := c.saveScores(); err != nil {
		c.log.Error("stopping with high scores that could not be saved", "error", err)
	}
}

func (c *Saver) saveUntil(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if c.saveWaiting() > 0 {
			retry = time.After(retryInterval)
		}
		select {
		case <-c.wake:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}

// saveWaiting stops at the first failure, and returns how many games are left.
func (c *Saver) saveWaiting() int {
	c.mu.Lock()
	errands := c.waiting
	c.waiting = nil
	c.mu.Unlock()

	for i, e := range errands {
		ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
		err := c.store.Save(ctx, e.game)
		cancel()
		if err != nil {
			// The one that failed goes last, in case it alone is at fault.
			c.putBack(append(errands[i+1:], e), err)
			return len(errands) - i
		}
		if c.settle(nil, e.game.size()) {
			c.log.Info("games are being saved again")
		}
		e.done(nil)
	}
	return 0
}

func (c *Saver) putBack(errands []*errand, err error) {
	if c.settle(ForPlayers(err), 0) {
		c.log.Error("games cannot be saved; they wait in memory, and play goes on", "cause", ForPlayers(err), "database", c.store.String(), "error", err)
	}
	for _, e := range errands {
		if !e.failed {
			e.failed = true
			e.done(ForPlayers(err))
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting = append(errands, c.waiting...)
}

// settle notes the outcome of a try, and reports whether it differs from the last.
func (c *Saver) settle(trouble error, freed int) (changed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed = !errors.Is(trouble, c.trouble)
	c.trouble, c.waitingBytes = trouble, c.waitingBytes-freed
	if trouble == nil {
		c.unsaved--
	}
	return changed
}

func (c *Saver) pruneUntil(ctx context.Context, keep Keep) {
	for {
		deleted, err := c.store.Prune(ctx, keep, time.Now())
		if deleted > 0 {
			c.log.Info("deleted old games", "games", deleted)
		}
		if err != nil && ctx.Err() == nil {
			c.log.Error("old games cannot be deleted", "error", err)
		}
		select {
		case <-time.After(pruneInterval):
		case <-ctx.Done():
			return
		}
	}
}
