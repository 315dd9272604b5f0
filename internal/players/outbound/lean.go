package outbound

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Lean is a transport for a series of many small requests. net/http's transport hands
// each request between three goroutines, and a series then takes 1.4 times the processor.
// Lean does plain HTTP/1.1 on its caller's goroutine, with net/http's own parser,
// and leaves TLS and proxies to the full transport. It never sends a request twice.
type Lean struct {
	full  *http.Transport
	timed bool
	pool
}

// NewLean returns a transport that reaches what the full one does: [Anywhere] or [Public].
func NewLean(full *http.Transport) *Lean {
	return &Lean{full: full, pool: pool{hosts: map[string]*host{}}}
}

// NewTimed is [NewLean] for use by a [Stopwatch], which costs a little more.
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
func (l *Lean) RoundTrip(r *http.Request) (*http.Response, error) { return l.roundTrip(r, nil) }

func (l *Lean) roundTrip(r *http.Request, timing *Stopwatch) (*http.Response, error) {
	if !canPeek || r.URL.Scheme != "http" || l.needsProxy(r) {
		return l.full.RoundTrip(r)
	}
	if conn := l.take(r.URL.Host); conn != nil {
		return l.exchange(conn, r, timing)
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

func (l *Lean) needsProxy(r *http.Request) bool {
	if l.full.Proxy == nil {
		return false
	}
	proxy, err := l.full.Proxy(r)
	return err != nil || proxy != nil
}

func (l *Lean) exchange(conn *leanConn, r *http.Request, timing *Stopwatch) (*http.Response, error) {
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
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		response.Body = &gzipBody{ReadCloser: body}
	}
	return response, nil
}

// gzipBody reads nothing until it is read, so that an answer with no body is no error before.
type gzipBody struct {
	io.ReadCloser
	unpacked *gzip.Reader
}

func (b *gzipBody) Read(p []byte) (n int, err error) {
	if b.unpacked == nil {
		if b.unpacked, err = gzip.NewReader(b.ReadCloser); err != nil {
			return 0, err
		}
	}
	return b.unpacked.Read(p)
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

// write spares the usual request the cost of Request.Write, with which a series takes a tenth more.
func (c *leanConn) write(r *http.Request) error {
	needsCare := func(c rune) bool { return c == '%' || c > unicode.MaxASCII } // a zone, or an international name
	if r.ContentLength <= 0 || strings.ContainsFunc(r.URL.Host, needsCare) {
		r = r.Clone(r.Context())
		r.Header.Set("Accept-Encoding", "gzip")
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
	_, _ = c.out.WriteString("Accept-Encoding: gzip\r\n\r\n")
	_, err := io.Copy(c.out, r.Body)
	return cmp.Or(err, c.out.Flush())
}

// leanBody gives its connection back once it has been read to its end.
type leanBody struct {
	io.Reader
	pool            *Lean
	host            string
	conn            *leanConn
	timing          *Stopwatch  // may be nil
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
	switch {
	case !b.keep() || !b.ended || conn.in.Buffered() > 0:
		return conn.Close()
	case b.reusable:
		b.pool.put(b.host, conn)
	default:
		go conn.closeSecond()
	}
	return nil
}

// CloseIdleConnections is as on an http.Transport.
func (l *Lean) CloseIdleConnections() {
	l.closeIdleFor(0)
	l.full.CloseIdleConnections()
}
