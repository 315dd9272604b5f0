// Package guard stands between the internet and a site: it applies the limits and timeouts, checks
// the name that was asked for, and contains panics. It knows none of the site's routes.
package guard

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/server/limit"
	"github.com/coil-arena/coil/internal/server/visitor"
)

const (
	// MaxBodyBytes is the most that any route may take.
	MaxBodyBytes = 32 << 20
	// A longer body counts as an upload.
	smallBodyBytes = 64 << 10
)

// Site is what a guard stands before.
type Site interface {
	http.Handler
	IsHost(r *http.Request, from *Caller) bool
	// Refuse answers a request that the guard does not pass on.
	Refuse(w http.ResponseWriter, r *http.Request, status int, err error)

	// These are for the site's logs and metrics.
	Served(r *http.Request, status int, took time.Duration)
	Limited(who *Caller, by *limit.Exceeded)
	Panicked(err error)
}

// Config says what a guard stands before, and how that is reached.
type Config struct {
	Site    Site
	Proxies visitor.Proxies
	Origins visitor.Origins
	// People is how many may share an address. It is [UsualPeople] if 0.
	People int
}

// Guard is an http.Handler.
type Guard struct {
	config Config
	limits
	guests, hosts *workplaces
	connections   sync.Map // the release of each net.Conn that is counted
}

// New returns a guard at which nobody has used anything.
func New(config Config) *Guard {
	config.People = cmp.Or(config.People, UsualPeople)
	return &Guard{config: config, limits: newLimits(config.People), guests: newWorkplaces(), hosts: newWorkplaces()}
}

// StatusOf returns the status for an error of a limit, and 0 for any other.
func StatusOf(err error) int {
	switch exceeded, ok := errors.AsType[*limit.Exceeded](err); {
	case errors.Is(err, ErrTooSlow):
		return http.StatusBadRequest
	case !ok:
		return 0
	case exceeded.Overall:
		return http.StatusServiceUnavailable
	}
	return http.StatusTooManyRequests
}

var errPanic = errors.New("a bug in Coil ended this request; the host's log has the details")

func (g *Guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	site, began := g.config.Site, time.Now()
	g.config.Origins.RestorePort(r)
	caller := &Caller{Visitor: g.config.Proxies.Identify(r), TLS: g.config.Origins.OverTLS(r), site: site}
	if !caller.Local {
		caller.guard = g
	}
	if caller.Host = site.IsHost(r, caller); caller.Host {
		caller.guard = nil
	}
	if caller.work = g.hosts; caller.Limited() {
		caller.work = g.guests
	}
	r = r.WithContext(context.WithValue(r.Context(), callerKey{}, caller))
	answer := newAnswer(w, caller)
	setSafeHeaders(w.Header())

	if err := panics.Run(func() { g.admit(answer, r, caller) }); err != nil {
		if errors.Is(err, http.ErrAbortHandler) { // a route drops its connection on purpose
			panic(http.ErrAbortHandler)
		}
		site.Panicked(err)
		if answer.status != 0 {
			panic(http.ErrAbortHandler) // so that half an answer does not pass for a whole one
		}
		site.Refuse(answer, r, http.StatusInternalServerError, errPanic)
	}
	answer.renewDeadline()
	site.Served(r, cmp.Or(answer.status, http.StatusOK), time.Since(began))
}

func (g *Guard) admit(w *answer, r *http.Request, caller *Caller) {
	site := g.config.Site
	refused := func(err error) bool {
		if err != nil {
			site.Refuse(w, r, cmp.Or(StatusOf(err), http.StatusForbidden), err)
		}
		return err != nil
	}
	if refused(caller.Take(Requests, 1)) || refused(g.config.Origins.Check(r, caller.Visitor)) {
		return
	}
	release, err := caller.Hold(OpenRequests, 1)
	if refused(err) {
		return
	}
	w.onHijack = sync.OnceFunc(release) // a socket that is forwarded stays in its handler, and counts as a player
	defer w.onHijack()
	if size := measureBody(r); size > smallBodyBytes {
		release, err := caller.Hold(OpenUploadKilobytes, size>>10)
		if refused(err) {
			return
		}
		defer release()
		if refused(caller.Take(UploadKilobytes, size>>10)) {
			return
		}
	}
	site.ServeHTTP(w, r)
}

// measureBody expects the worst of a body that does not state its length, unless it soon ends.
func measureBody(r *http.Request) int {
	if r.ContentLength >= 0 {
		return int(min(r.ContentLength, MaxBodyBytes))
	}
	start, _ := io.ReadAll(io.LimitReader(r.Body, smallBodyBytes+1)) // the route meets any error again
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
	if len(start) > smallBodyBytes {
		return MaxBodyBytes
	}
	return len(start)
}

// ConnState is for [http.Server.ConnState]. It closes a connection that is one too many before
// anything is read. A proxy's connections carry many people's requests, so they are not counted.
func (g *Guard) ConnState(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		caller := &Caller{Visitor: visitor.Visitor{IP: visitor.ParseIP(conn.RemoteAddr().String())}, site: g.config.Site, guard: g}
		if caller.IP.IsLoopback() || g.config.Proxies.Include(caller.IP) {
			return
		}
		if release, err := caller.Hold(Connections, 1); err != nil {
			_ = conn.Close()
		} else {
			g.connections.Store(conn, release)
		}
	case http.StateHijacked, http.StateClosed:
		if release, counted := g.connections.LoadAndDelete(conn); counted {
			release.(func())()
		}
	}
}
