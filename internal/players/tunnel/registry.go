package tunnel

import (
	"context"
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// No URL that a user gives has this scheme, so only Coil can make such an address.
const scheme = "socket://"

// IsAddress reports whether an address is one of [Registry.Add].
func IsAddress(address string) bool { return strings.HasPrefix(address, scheme) }

// Registry has a process's connections. With a relay, other processes can reach them too. The zero value has none.
type Registry struct {
	mu    sync.Mutex
	conns map[string]*Conn // by a secret key
	relay *http.Server
	at    string // the relay's host and port
}

// Relay listens on an address for other processes' questions, unless it does already.
func (r *Registry) Relay(ctx context.Context, address string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.relay != nil {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	r.relay, r.at = &http.Server{Handler: r, ReadTimeout: patience, IdleTimeout: 2 * time.Minute}, listener.Addr().String()
	go r.relay.Serve(listener) //nolint:errcheck // it ends when it is closed
	return nil
}

// Close ends the relay.
func (r *Registry) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.relay != nil {
		_ = r.relay.Close() // its callers see that for themselves
	}
}

// Add returns the address of a connection, for as long as that lasts.
func (r *Registry) Add(c *Conn) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := rand.Text()
	if r.conns == nil {
		r.conns = map[string]*Conn{}
	}
	r.conns[key] = c
	context.AfterFunc(c.ctx, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.conns, key)
	})
	return scheme + r.at + "/" + key
}

// Find returns the connection at an address if this process has it, and otherwise nil.
func (r *Registry) Find(address string) *Conn {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.conns[path.Base(address)]
}

// Reach returns a URL and a transport for an address. Another process's relay is reached by far.
func (r *Registry) Reach(address string, far http.RoundTripper) (string, http.RoundTripper) {
	switch c := r.Find(address); {
	case c != nil:
		return "http://connected", c
	case strings.HasPrefix(address, scheme+"/"):
		return "http://connected", gone{}
	}
	return "http://" + strings.TrimPrefix(address, scheme), far
}

type gone struct{}

func (gone) RoundTrip(*http.Request) (*http.Response, error) { return nil, ErrAway }

// ServeHTTP hangs up on whoever lacks a key, and if the bot has gone, just as a bot that is down would.
func (r *Registry) ServeHTTP(w http.ResponseWriter, in *http.Request) {
	key, _, _ := strings.Cut(strings.TrimPrefix(in.URL.Path, "/"), "/")
	c := r.Find(key)
	if c == nil {
		panic(http.ErrAbortHandler)
	}
	answer, err := c.RoundTrip(in)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer answer.Body.Close()
	w.WriteHeader(answer.StatusCode)
	_, _ = io.Copy(w, answer.Body) // an asker that has gone cannot be told
}
