package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/store"
)

// ledgerRest lets the changes of many rooms share a statement.
const ledgerRest = 20 * time.Millisecond

// ledger has what the database has yet to hear of this server's rooms. Only a room's latest change counts.
type ledger struct {
	wake chan struct{}

	mu      sync.Mutex
	changes map[string]*store.RoomChange // by code, until they are written
	waiting []func()
}

func (l *ledger) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *ledger) clear() { l.update(func() { clear(l.changes) }) }

// KeepRoom takes what another server would go on from. It never waits.
func (c *Cluster) KeepRoom(code string, state []byte) {
	c.ledger.update(func() { c.ledger.changes[code] = &store.RoomChange{Code: code, State: state} })
}

// ReleaseRoom parks a room, or forgets it if the state is nil. It never waits.
func (c *Cluster) ReleaseRoom(code string, state []byte) {
	c.ledger.update(func() { c.ledger.changes[code] = &store.RoomChange{Code: code, State: state, Release: true} })
}

// AfterWrites calls done, on another goroutine, once the changes so far have been written or have failed to be.
func (c *Cluster) AfterWrites(done func()) {
	c.ledger.update(func() { c.ledger.waiting = append(c.ledger.waiting, done) })
}

func (c *Cluster) keepLedger() {
	for {
		select {
		case <-c.ledger.wake:
		case <-c.ctx.Done():
			return
		}
		ctx, cancel := context.WithTimeout(c.ctx, queryTimeout)
		rest := ledgerRest
		if err := c.writeLedger(ctx); err != nil {
			c.log.Debug("rooms could not be written, and are tried again", "error", err)
			c.ledger.update(func() {})
			rest = retryInterval
		}
		cancel()
		overload.Sleep(c.ctx, rest)
	}
}

func (c *Cluster) writeLedger(ctx context.Context) error {
	l := &c.ledger
	l.mu.Lock()
	id, batch, waiting := c.ownID(), slices.Collect(maps.Values(l.changes)), l.waiting
	l.waiting = nil
	l.mu.Unlock()
	defer func() {
		for _, done := range waiting {
			done()
		}
	}()
	if len(batch) == 0 {
		return nil
	}
	lost, err := c.store.ChangeRooms(ctx, id, batch)
	if err != nil {
		return err
	}
	if len(lost) > 0 && id == c.ownID() {
		c.member.Abandon(func(code string) bool { return slices.Contains(lost, code) })
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, change := range batch {
		if l.changes[change.Code] == change {
			delete(l.changes, change.Code)
		}
	}
	return nil
}

// Holding is who has a room. All is zero if there is no such room.
type Holding struct {
	Peer         *Peer
	Here, Parked bool
}

// RoomHolder asks the database.
func (c *Cluster) RoomHolder(ctx context.Context, code string) (h Holding, err error) {
	id, exists, err := c.store.RoomHolder(ctx, code)
	if err != nil || id == "" {
		return Holding{Parked: exists}, err
	}
	h.Peer, err = c.peer(ctx, id)
	h.Here = h.Peer == nil
	return h, err
}

// ClaimRoom makes this server the holder of a code that it is not running, or returns [ErrMoving].
// The state is empty if no room has had the code.
func (c *Cluster) ClaimRoom(ctx context.Context, code string) (state []byte, err error) {
	c.ledger.mu.Lock()
	unwritten := c.ledger.changes[code] != nil
	c.ledger.mu.Unlock()
	if unwritten || c.Lease.Left() <= 0 {
		return nil, ErrMoving
	}
	state, claimed, err := c.store.ClaimRoom(ctx, code, c.ownID())
	if err == nil && !claimed {
		err = ErrMoving
	}
	return state, err
}

// ArenaHolders returns the server of each arena, by its number.
func (c *Cluster) ArenaHolders(ctx context.Context) (map[int]*Peer, error) {
	ids, err := c.store.ArenaHolders(ctx)
	holders := map[int]*Peer{}
	for number, id := range ids {
		if err == nil {
			holders[number], err = c.peer(ctx, id)
		}
	}
	return holders, err
}

// ClaimArena reports whether this server holds the arena of a number, which it takes if no other has.
func (c *Cluster) ClaimArena(number int) (bool, error) {
	ctx, cancel := context.WithTimeout(c.ctx, queryTimeout)
	defer cancel()
	return c.store.ClaimArena(ctx, number, c.ownID())
}
