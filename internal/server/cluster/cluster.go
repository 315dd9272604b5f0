// Package cluster makes one Coil of the servers that share a Postgres. The database says which of
// them holds each room and arena, by a lease, and a request that reaches another is forwarded.
//
// It knows nothing of what a game is, nor of which requests belong to one.
package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

// queryTimeout is how long the database may take before it counts as away.
const queryTimeout = 2 * time.Second

// Config says how a server takes part.
type Config struct {
	Store *store.Store
	Log   *slog.Logger
	// Addr is where the other servers reach this one. A missing host is this computer's address towards
	// the database, and a missing port a free one.
	Addr string
}

// Member is the server as its cluster needs it.
type Member struct {
	// Site answers the requests that other servers forward.
	Site http.Handler
	// Status is asked once a second.
	Status func() Status
	// Abandon stops the rooms that another server may hold now, and AbandonArenas every arena.
	Abandon       func(lost func(code string) bool)
	AbandonArenas func()
}

// Cluster is one server's part. Close it after the server's games, and before the store.
type Cluster struct {
	// Lease is this server's right to run its games.
	Lease live.Lease

	store     *store.Store
	log       *slog.Logger
	member    Member
	address   string
	secret    string // that other servers must present
	listener  net.Listener
	web       *http.Server
	questions *http.ServeMux
	transport *http.Transport
	ledger    ledger

	id    atomic.Pointer[string] // new after each loss of the lease
	peers atomic.Pointer[[]*Peer]
	// listing keeps an older list of peers from taking the place of a newer.
	listing sync.Mutex
	// missedNewcomer means that a server has joined since they were listed, so this one cannot ask it.
	missedNewcomer atomic.Bool
	contact        contact
	freezes        freezes
	renew          chan chan struct{} // asks for a renewal now, and is told when it is over

	forwarded       atomic.Int64
	unreachableNews rate.Sometimes

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open listens for other servers and learns who they are. They learn of this one at [Cluster.Start].
func Open(ctx context.Context, config Config) (*Cluster, error) {
	c := &Cluster{
		store: config.Store, log: config.Log, secret: rand.Text(), questions: http.NewServeMux(), renew: make(chan chan struct{}),
		transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: askTimeout}).DialContext, MaxIdleConnsPerHost: 32, IdleConnTimeout: time.Minute,
			DisableCompression: true, ReadBufferSize: 1024, WriteBufferSize: 1024,
		},
	}
	c.ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.ledger.changes, c.ledger.wake = map[string]*store.RoomChange{}, make(chan struct{}, 1)
	c.unreachableNews.Interval = 10 * time.Second
	c.id.Store(new(rand.Text()))
	c.peers.Store(new([]*Peer))
	_, err := c.listPeers(ctx)
	if err == nil {
		err = c.listen(ctx, cmp.Or(config.Addr, ":0"), config.Addr == "")
	}
	if err != nil {
		c.stop()
		return nil, err
	}
	Answer(c, askJoined, c.hearOfChange)
	Answer(c, askPatience, func(context.Context, struct{}) (time.Duration, error) { return c.contact.patience(), nil })
	return c, nil
}

func (c *Cluster) listen(ctx context.Context, addr string, onlyOwn bool) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return fmt.Errorf("--peer-addr is %q, but must be HOST:PORT, such as 10.0.0.5:8090 or :8090", addr)
	}
	if host == "" || visitor.ParseIP(host).IsUnspecified() {
		if host, err = c.store.OwnAddress(ctx); err != nil {
			return err
		}
	}
	if onlyOwn {
		addr = net.JoinHostPort(host, port)
	}
	if c.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", addr); err != nil {
		return fmt.Errorf("%w; choose another address or port with --peer-addr", err)
	}
	_, port, err = net.SplitHostPort(c.listener.Addr().String())
	c.address = net.JoinHostPort(host, port)
	return err
}

// Start takes a lease, and keeps it until [Cluster.Close].
func (c *Cluster) Start(ctx context.Context, member Member) error {
	c.member, c.web = member, guard.HTTPServer(http.HandlerFunc(c.servePeer))
	c.web.ErrorLog = slog.NewLogLogger(c.log.Handler(), slog.LevelWarn)
	c.running.Go(func() { _ = c.web.Serve(c.listener) })
	if err := c.join(ctx); err != nil {
		return fmt.Errorf("%v: %w", c.store, err)
	}
	c.running.Go(c.keepLease)
	c.running.Go(c.outlastOutages)
	c.running.Go(c.keepLedger)
	c.running.Go(func() { c.freezes.watch(c.ctx) })
	return nil
}

// Close writes what has changed, and gives up all that this server holds. A nil cluster has nothing.
func (c *Cluster) Close() {
	if c == nil {
		return
	}
	c.stop()
	if _ = c.listener.Close(); c.web == nil {
		return
	}
	_ = c.web.Close()
	c.running.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), 2*queryTimeout)
	defer cancel()
	if err := cmp.Or(c.writeLedger(ctx), c.store.RemoveServer(ctx, c.ownID())); err != nil {
		c.log.Error("this server's rooms could not be released; they go on from their last stored state once its lease has run out", "error", err)
	} else {
		Tell(ctx, c, askJoined)
	}
	c.transport.CloseIdleConnections()
}

func (c *Cluster) ownID() string { return *c.id.Load() }
