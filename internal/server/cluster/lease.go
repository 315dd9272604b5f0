package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"syscall"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/store"
)

const (
	// A dead server's games move within a lease and a renewal.
	leaseLength     = 5 * time.Second
	renewalInterval = time.Second
	retryInterval   = 250 * time.Millisecond
	// longestGap between two renewals still counts as being in touch with the database.
	longestGap = leaseLength / 2
)

// contact is how steadily this server has reached the database. It evicts another only after a
// whole lease of that, as the other may have been kept from renewing by the same outage.
type contact struct {
	mu          sync.Mutex
	since, last time.Time
}

func (c *contact) note(reached bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if !reached || !c.last.IsZero() && now.Sub(c.last) > longestGap {
		c.since = now
	}
	if reached {
		c.last = now
	}
}

// patience returns for how long, at least, this server will evict no other.
func (c *contact) patience() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.last) > longestGap {
		return leaseLength
	}
	return max(leaseLength-time.Since(c.since), 0)
}

// join takes a lease under the current ID.
func (c *Cluster) join(ctx context.Context) error {
	began := time.Now()
	own := store.Server{ID: c.ownID(), Address: c.address, Secret: c.secret, Status: string(live.Marshal(c.member.Status()))}
	if err := c.store.AddServer(ctx, own, leaseLength); err != nil {
		return err
	}
	c.Lease.Extend(began.Add(leaseLength))
	c.contact.note(true)
	// Of two that start together, at least one sees the other here.
	if _, err := c.listPeers(ctx); err != nil {
		return err
	}
	replies, silent := Ask[struct{}](ctx, c, c.Peers(), askJoined, change{Newcomer: true}), 0
	for _, reply := range replies {
		if reply.Err == nil {
			continue
		}
		// One that lives may be running its games without the database, and needs a lease's time to stop.
		if silent++; !hasDied(reply.Err) {
			c.contact.note(false)
		}
	}
	c.log.Info("joined the servers on this database", "peer_addr", c.address, "others", len(replies))
	if silent > 0 {
		c.log.Warn("some servers did not answer; unless they have just died, check their --peer-addr and any firewall", "silent", silent)
	}
	return nil
}

func hasDied(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, errReplaced)
}

var errEvicted = errors.New("another server found it expired")

func (c *Cluster) keepLease() {
	var forgotten time.Time // when parked rooms last were
	for failing, wait := false, time.Duration(0); ; {
		done := make(chan struct{})
		select {
		case <-time.After(wait):
		case done = <-c.renew:
		case <-c.ctx.Done():
			return
		}
		hadRunOut := c.Lease.Left() <= 0
		err := c.renewLease()
		switch close(done); {
		case c.ctx.Err() != nil:
			return
		case errors.Is(err, errEvicted), err != nil && hadRunOut:
			c.startAfresh(err)
			err = nil
		case err != nil && !failing:
			c.log.Warn("the lease cannot be renewed; games go on while no other server can take them over", "error", err)
		case err == nil && failing:
			c.log.Info("the lease is being renewed again")
		case err == nil && time.Since(forgotten) > time.Hour:
			forgotten = time.Now()
			c.running.Go(func() { _ = c.store.ForgetParkedRooms(c.ctx) }) // or else next time
		}
		if failing, wait = err != nil, renewalInterval; failing {
			wait = retryInterval
		}
	}
}

// Announce tells the other servers of this one's status now.
func (c *Cluster) Announce(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	done := make(chan struct{})
	select {
	case c.renew <- done:
		<-done
		Tell(ctx, c, askJoined)
	case <-ctx.Done():
	}
}

// renewLease also evicts the servers whose leases have run out.
func (c *Cluster) renewLease() error {
	ctx, cancel := context.WithTimeout(c.ctx, queryTimeout)
	defer cancel()
	// The lease counts from before the database has it, so it ends here first.
	began := time.Now()
	renewed, err := c.store.RenewServer(ctx, c.ownID(), string(live.Marshal(c.member.Status())), leaseLength)
	switch c.contact.note(err == nil); {
	case err != nil:
		return err
	case !renewed:
		return errEvicted
	}
	c.Lease.Extend(began.Add(leaseLength))
	expired, _ := c.listPeers(ctx) // after an error, the last list stands
	for _, other := range expired {
		if c.contact.patience() > 0 {
			break
		}
		if evicted, _ := c.store.EvictServer(ctx, other.ID); evicted {
			c.log.Warn("a server has stopped renewing its lease, so its games move to the others", "peer_addr", other.Address)
			_, _ = c.listPeers(ctx)
			c.running.Go(func() { Tell(c.ctx, c, askJoined) })
		}
	}
	return nil
}

// startAfresh gives up every game, and returns once this server has a new lease.
func (c *Cluster) startAfresh(cause error) {
	c.log.Error("this server has lost its lease, so its games go on elsewhere", "cause", cause)
	c.Lease.End()
	c.member.Abandon(func(string) bool { return true })
	c.member.AbandonArenas()
	c.ledger.clear()
	for joined := false; !joined && c.ctx.Err() == nil; {
		ctx, cancel := context.WithTimeout(c.ctx, 2*queryTimeout)
		if c.store.RemoveServer(ctx, c.ownID()) == nil {
			c.id.Store(new(rand.Text()))
			joined = c.join(ctx) == nil
		}
		if cancel(); !joined {
			c.contact.note(false)
			overload.Sleep(c.ctx, retryInterval)
		}
	}
}

// outlastOutages keeps games going while the database is away for everyone. Only another server can
// end a lease, so it lasts for as long as all of them say that they will not. If one is in touch
// with the database, or silent, then this server is the one that is cut off, and its lease runs out.
func (c *Cluster) outlastOutages() {
	for overload.Sleep(c.ctx, retryInterval) {
		// Once it has run out, a server that this one has never heard of may have evicted it.
		if left := c.Lease.Left(); left <= 0 || left > leaseLength-2*renewalInterval || c.missedNewcomer.Load() {
			continue
		}
		began, least := time.Now(), leaseLength
		for _, a := range Ask[time.Duration](c.ctx, c, c.Peers(), askPatience, struct{}{}) {
			if !errors.Is(a.Err, syscall.ECONNREFUSED) { // one that has died evicts nobody
				least = min(least, a.Value)
			}
		}
		if c.Lease.Left() > 0 {
			c.Lease.Extend(began.Add(least))
		}
	}
}
