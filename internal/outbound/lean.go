package outbound

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

// A server may say goodbye on a connection that has been idle, and nothing here is
// listening for that, so only a fresh one is used again. Most wait 5 seconds or more.
const freshFor = time.Second

// Lean is a transport for a series of many small requests. net/http's transport hands
// each request between three goroutines, which costs more than the request itself.
// Lean does plain HTTP/1.1 on its caller's goroutine, with net/http's own parser,
// and leaves TLS and proxies to the full transport.
type Lean struct {
	full  *http.Transport
	timed bool

	mu   sync.Mutex
	idle map[string][]*leanConn // by host; the latest last
}

// NewLean returns a transport that reaches what the full one does: [Anywhere] or [Public].
func NewLean(full *http.Transport) *Lean { return &Lean{full: full, idle: map[string][]*leanConn{}} }

// NewTimed is [NewLean] for exchanges that are [Timed], which costs a little more.
func NewTimed(full *http.Transport) *Lean {
	l := NewLean(full)
	l.timed = true
	return l
}

type leanConn struct {
	net.Conn
	limit     io.LimitedReader // bounds the headers
	in        *bufio.Reader
	out       *bufio.Writer
	idleSince time.Time
	arrived   time.Time // what was read last, if the system says
}

// RoundTrip implements http.RoundTripper.
func (l *Lean) RoundTrip(r *http.Request) (*http.Response, error) {
	timing := l.timingOf(r)
	timing.begin()
	canRepeat := r.Body == nil || r.Body == http.NoBody || r.GetBody != nil
	if l.needsProxy(r) || r.URL.Scheme != "http" || !canRepeat {
		return l.full.RoundTrip(r)
	}
	if conn := l.take(r.URL.Host); conn != nil {
		response, err := l.exchange(conn, r, timing)
		// With no byte of an answer, the bot had most likely closed the connection already.
		if err == nil || conn.limit.N < maxHeaderBytes || r.Context().Err() != nil {
			return response, err
		}
		if r = r.Clone(r.Context()); r.GetBody != nil {
			if r.Body, err = r.GetBody(); err != nil {
				return nil, err
			}
		}
	}
	raw, err := l.full.DialContext(r.Context(), "tcp", net.JoinHostPort(r.URL.Hostname(), cmp.Or(r.URL.Port(), "80")))
	if err != nil {
		return nil, err
	}
	conn := &leanConn{Conn: raw, limit: io.LimitedReader{R: raw}, out: bufio.NewWriterSize(raw, 16<<10)}
	if l.timed {
		conn.limit.R = withStamps(raw, &conn.arrived)
	}
	conn.in = bufio.NewReader(&conn.limit)
	return l.exchange(conn, r, timing)
}

func (l *Lean) timingOf(r *http.Request) (timing *Timing) {
	if l.timed {
		timing, _ = r.Context().Value(timingKey{}).(*Timing)
	}
	return timing
}

func (l *Lean) needsProxy(r *http.Request) bool {
	if l.full.Proxy == nil {
		return false
	}
	proxy, err := l.full.Proxy(r)
	return err != nil || proxy != nil
}

func (l *Lean) exchange(conn *leanConn, r *http.Request, timing *Timing) (*http.Response, error) {
	if trace := httptrace.ContextClientTrace(r.Context()); trace != nil && trace.GotConn != nil {
		trace.GotConn(httptrace.GotConnInfo{Conn: conn.Conn})
	}
	body := &leanBody{pool: l, host: r.URL.Host, conn: conn, timing: timing, keep: context.AfterFunc(r.Context(), func() { _ = conn.Close() })}
	response, err := conn.ask(r)
	if err != nil {
		_ = body.Close()
		return nil, cmp.Or(r.Context().Err(), err)
	}
	body.Reader, body.reusable, response.Body = response.Body, !response.Close, body
	return response, nil
}

func (c *leanConn) ask(r *http.Request) (*http.Response, error) {
	c.limit.N = maxHeaderBytes
	if err := c.write(r); err != nil {
		return nil, err
	}
	if _, err := c.in.Peek(1); err != nil {
		return nil, err
	}
	for {
		response, err := http.ReadResponse(c.in, r)
		switch {
		case err != nil && c.limit.N == 0:
			return nil, errors.New("its headers are over the limit of 64 KB")
		case err != nil:
			return nil, err
		case response.StatusCode >= http.StatusOK: // anything less is only an interim answer
			c.limit.N = math.MaxInt64
			return response, nil
		}
	}
}

// write spares the usual request the cost of Request.Write, which allows for any.
func (c *leanConn) write(r *http.Request) error {
	needsCare := func(c rune) bool { return c == '%' || c > unicode.MaxASCII } // a zone, or an international name
	if r.ContentLength <= 0 || strings.ContainsFunc(r.URL.Host, needsCare) {
		return cmp.Or(r.Write(c.out), c.out.Flush())
	}
	defer r.Body.Close()
	// Flush reports any error of the writes before it.
	for _, text := range []string{
		r.Method, " ", r.URL.RequestURI(), " HTTP/1.1\r\nHost: ", r.URL.Host, "\r\nUser-Agent: Go-http-client/1.1\r\n",
		"Content-Length: ", strconv.FormatInt(r.ContentLength, 10), "\r\n",
	} {
		_, _ = c.out.WriteString(text)
	}
	_ = r.Header.Write(c.out)
	_, _ = c.out.WriteString("\r\n")
	_, err := io.Copy(c.out, r.Body)
	return cmp.Or(err, c.out.Flush())
}

// leanBody gives its connection back once it has been read to its end.
type leanBody struct {
	io.Reader
	pool            *Lean
	host            string
	conn            *leanConn
	timing          *Timing     // may be nil
	keep            func() bool // false if the request's context has closed the connection
	reusable, ended bool
}

func (b *leanBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.ended = errors.Is(err, io.EOF); b.ended && b.timing != nil && b.conn != nil {
		b.timing.arrived = b.conn.arrived
	}
	return n, err
}

// Close does not close net/http's body, which would first read all that is left of it.
func (b *leanBody) Close() error {
	conn := b.conn
	if b.conn = nil; conn == nil {
		return nil
	}
	if !b.keep() || !b.reusable || !b.ended || conn.in.Buffered() > 0 {
		return conn.Close()
	}
	conn.idleSince = time.Now()
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	b.pool.idle[b.host] = append(b.pool.idle[b.host], conn)
	return nil
}

func (l *Lean) take(host string) *leanConn {
	l.mu.Lock()
	defer l.mu.Unlock()
	for idle := l.idle[host]; len(idle) > 0; {
		conn := idle[len(idle)-1]
		idle = idle[:len(idle)-1]
		if l.idle[host] = idle; time.Since(conn.idleSince) < freshFor {
			return conn
		}
		_ = conn.Close()
	}
	return nil
}

// Sweep closes the connections that are too old to use again. A long-lived process must
// call it now and then.
func (l *Lean) Sweep() { l.closeIdleFor(freshFor) }

// CloseIdleConnections is as on an http.Transport.
func (l *Lean) CloseIdleConnections() {
	l.closeIdleFor(0)
	l.full.CloseIdleConnections()
}

func (l *Lean) closeIdleFor(age time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for host, idle := range l.idle {
		for ; len(idle) > 0 && time.Since(idle[0].idleSince) >= age; idle = idle[1:] {
			_ = idle[0].Close()
		}
		if l.idle[host] = idle; len(idle) == 0 {
			delete(l.idle, host)
		}
	}
}
