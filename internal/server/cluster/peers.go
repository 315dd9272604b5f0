package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/coil-arena/coil/internal/server/secret"
	"github.com/coil-arena/coil/internal/store"
)

// Status is what a server tells the others of itself. Servers of two versions read each other's, so only add to it.
type Status struct {
	Players    int `json:"players"`
	MaxPlayers int `json:"maxPlayers"`
	// Open is set while it takes new games.
	Open     bool `json:"open"`
	Stopping bool `json:"stopping,omitempty"`
	// InArena is how many of the players are, and Names are a few of those.
	InArena int      `json:"inArena,omitempty"`
	Names   []string `json:"names,omitempty"`
	// Host is the fingerprint of its host's token, unless that could be found by trying.
	Host string `json:"host,omitempty"`
}

func (s Status) fullness() float64 { return float64(s.Players) / float64(max(s.MaxPlayers, 1)) }

// Peer is another server. Where a function returns one, nil is this server.
type Peer struct {
	id, address, secret string
	status              atomic.Pointer[Status]
	// present ends when it no longer has a lease.
	present context.Context
	gone    context.CancelFunc
}

// Status returns what it last said.
func (p *Peer) Status() Status { return *p.status.Load() }

// String returns its --peer-addr.
func (p *Peer) String() string { return p.address }

// Peers returns the other servers. A nil cluster has none.
func (c *Cluster) Peers() []*Peer {
	if c == nil {
		return nil
	}
	return *c.peers.Load()
}

// listPeers reads who they are now, and returns those whose leases have run out.
func (c *Cluster) listPeers(ctx context.Context) (expired []store.Server, err error) {
	c.listing.Lock()
	defer c.listing.Unlock()
	servers, err := c.store.Servers(ctx, leaseLength)
	if err != nil {
		return nil, err
	}
	c.missedNewcomer.Store(false)
	var peers []*Peer
	for _, s := range servers {
		if s.Secret == c.secret {
			continue
		}
		p := c.known(s.ID)
		if p == nil {
			p = &Peer{id: s.ID, address: s.Address, secret: s.Secret}
			p.present, p.gone = context.WithCancel(c.ctx)
		}
		var status Status
		if json.Unmarshal([]byte(s.Status), &status) != nil || s.Expired {
			status.Open = false
		}
		p.status.Store(&status)
		if peers = append(peers, p); s.Expired {
			expired = append(expired, s)
		}
	}
	for _, p := range *c.peers.Swap(&peers) {
		if !slices.Contains(peers, p) {
			p.gone()
		}
	}
	return expired, nil
}

// change is what one server tells the others when they should list the servers again.
type change struct {
	Newcomer bool `json:"newcomer"`
}

func (c *Cluster) hearOfChange(ctx context.Context, news change) (struct{}, error) {
	if news.Newcomer {
		c.missedNewcomer.Store(true) // at once, as the database may take long to fail
	}
	_, err := c.listPeers(ctx)
	if err != nil && news.Newcomer {
		c.missedNewcomer.Store(true) // an older list may have cleared it
	}
	return struct{}{}, err
}

func (c *Cluster) known(id string) *Peer {
	peers := c.Peers()
	if i := slices.IndexFunc(peers, func(p *Peer) bool { return p.id == id }); i >= 0 {
		return peers[i]
	}
	return nil
}

// ErrMoving is the error for a game that is between two servers.
var ErrMoving = errors.New("the game is moving to another server")

func (c *Cluster) peer(ctx context.Context, id string) (*Peer, error) {
	if id == c.ownID() {
		return nil, nil
	}
	if c.known(id) == nil {
		if _, err := c.listPeers(ctx); err != nil {
			return nil, err
		}
	}
	if p := c.known(id); p != nil {
		return p, nil
	}
	return nil, ErrMoving
}

// fullerBy is how much fuller than another a server may be, and still keep a new game. A load
// balancer spreads them well enough, and a game that stays where it was asked for needs no forwarding.
const fullerBy = 0.2

// Place chooses the server for a new game, other than those that have been tried. If none has room, that is this one.
func (c *Cluster) Place(tried []*Peer) *Peer {
	own := c.member.Status()
	var chosen *Peer
	free := 0
	for _, p := range c.Peers() {
		status := p.Status()
		switch {
		case status.Stopping, slices.Contains(tried, p):
		case own.Stopping, status.Open && (!own.Open || own.fullness() > status.fullness()+fullerBy):
			// Statuses are a second old, so a rush is shared out by free places, and not sent to the emptiest.
			places := 1
			if status.Open {
				places = max(status.MaxPlayers-status.Players, 1)
			}
			if free += places; rand.IntN(free) < places {
				chosen = p
			}
		}
	}
	return chosen
}

// HasSuccessor reports whether another server could take this one's games. A nil cluster has none.
func (c *Cluster) HasSuccessor() bool {
	return slices.ContainsFunc(c.Peers(), func(p *Peer) bool { return !p.Status().Stopping })
}

// ByKey chooses the server for work that needs no lease. All choose the same for a key, by rendezvous hashing.
func (c *Cluster) ByKey(key string, tried []*Peer) (chosen *Peer) {
	best := secret.Fingerprint(c.ownID() + key)
	for _, p := range c.Peers() {
		if score := secret.Fingerprint(p.id + key); score > best && !slices.Contains(tried, p) {
			chosen, best = p, score
		}
	}
	return chosen
}

// KnowsHost reports whether a token is the host's on another server. A nil cluster knows none.
func (c *Cluster) KnowsHost(token string) bool {
	return slices.ContainsFunc(c.Peers(), func(p *Peer) bool { return p.Status().Host == secret.Fingerprint(token) })
}
