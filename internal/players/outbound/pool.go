package outbound

import (
	"cmp"
	"errors"
	"net"
	"os"
	"sync"
	"time"
)

const (
	// A request that crosses a server's goodbye is lost, so only a fresh connection is used again.
	// Most servers wait 2 seconds or more.
	freshFor = time.Second
	// Some close after every answer without saying so. This is how long that may take them.
	unannouncedClose = 20 * time.Millisecond
	announcedClose   = time.Second
	hostMemory       = time.Minute
)

// pool has the idle connections. Nothing listens on them, so each is looked at before it is used.
type pool struct {
	mu    sync.Mutex
	hosts map[string]*host // those that have been seen to keep a connection open
}

type host struct {
	idle []*leanConn // the latest last
	used time.Time
}

// put waits, the first time for a host, to see whether it keeps the connection.
func (p *pool) put(name string, conn *leanConn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hosts[name] == nil {
		p.mu.Unlock()
		quiet := conn.staysQuiet(unannouncedClose)
		if p.mu.Lock(); !quiet {
			_ = conn.Close()
			return
		}
		p.hosts[name] = cmp.Or(p.hosts[name], new(host))
	}
	h := p.hosts[name]
	conn.idleSince = time.Now()
	h.idle, h.used = append(h.idle, conn), conn.idleSince
}

func (p *pool) take(name string) *leanConn {
	for {
		conn := p.pop(name)
		// Whatever has come meanwhile, such as a 408, is a goodbye and no answer.
		if conn == nil || time.Since(conn.idleSince) < freshFor && isQuiet(conn.Conn) {
			return conn
		}
		_ = conn.Close()
	}
}

func (p *pool) pop(name string) (conn *leanConn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if h := p.hosts[name]; h != nil && len(h.idle) > 0 {
		conn, h.idle = h.idle[len(h.idle)-1], h.idle[:len(h.idle)-1]
	}
	return conn
}

// Sweep closes the connections that are too old to use again. A long-lived process must
// call it now and then.
func (l *Lean) Sweep() { l.closeIdleFor(freshFor) }

func (p *pool) closeIdleFor(age time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name, h := range p.hosts {
		for ; len(h.idle) > 0 && time.Since(h.idle[0].idleSince) >= age; h.idle = h.idle[1:] {
			_ = h.idle[0].Close()
		}
		if len(h.idle) == 0 && time.Since(h.used) >= hostMemory {
			delete(p.hosts, name)
		}
	}
}

// staysQuiet reports whether the server neither closes nor sends anything for a while.
func (c *leanConn) staysQuiet(wait time.Duration) bool {
	_ = c.SetReadDeadline(time.Now().Add(wait)) // on a closed connection, the read fails too
	_, err := c.Read(make([]byte, 1))
	return errors.Is(err, os.ErrDeadlineExceeded) && c.SetReadDeadline(time.Time{}) == nil
}

// closeSecond waits for a server that has said that it will close. Whoever closes first keeps
// the port for a minute, and a series would use up ours.
func (c *leanConn) closeSecond() {
	if tcp, ok := c.Conn.(*net.TCPConn); c.staysQuiet(announcedClose) && ok {
		_ = tcp.SetLinger(0) // it left that to us, and a reset keeps no port
	}
	_ = c.Close()
}
