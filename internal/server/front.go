package server

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/hostapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/api/tictactoeapi"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/monitor"
	"github.com/coil-arena/coil/internal/server/pages"
)

// front is the server as a [guard.Site]: what comes between the guard and the routes.
type front struct {
	*monitor.Monitor
	server *Server
	mux    *http.ServeMux
	routes http.Handler
}

var errCrossSite = errors.New("a cross-origin request may not change anything here")

func newFront(s *Server, mux *http.ServeMux) *front {
	f := &front{Monitor: s.monitor, server: s, mux: mux}
	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.NoteOtherOrigin(r)
		f.Refuse(w, r, http.StatusForbidden, errCrossSite)
	}))
	routes := http.Handler(mux)
	if s.cluster != nil {
		routes = f.dispatching(mux)
	}
	f.routes = tictactoeapi.Wrap(sameOrigin.Handler(routes))
	return f
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if forPrograms(r) {
		if err := guard.CallerOf(r.Context()).Take(guard.APICalls, 1); err != nil {
			f.Refuse(w, r, guard.StatusOf(err), err)
			return
		}
	}
	switch {
	case !f.server.live.Bans(r) || f.openToAll(r):
		f.routes.ServeHTTP(w, r)
	case forPrograms(r):
		f.Refuse(w, r, http.StatusForbidden, errors.New(moderation.Banned.Message))
	default:
		f.server.pages.ServeBanned(w, r)
	}
}

// openToAll has the routes that the banned may reach. A socket tells them itself, the page that tells
// them needs its styles, and the host must be able to sign in.
func (f *front) openToAll(r *http.Request) bool {
	_, route := f.mux.Handler(r)
	return slices.Contains([]string{liveapi.RoomSocketRoute, liveapi.ArenaSocketRoute, pages.StaticRoute, pages.HostRoute, hostapi.HealthRoute, hostapi.ReadyRoute}, route)
}

func forPrograms(r *http.Request) bool {
	first, _, more := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	return more && (strings.EqualFold(first, "api") || first == "bots" || first == "games")
}

func (f *front) IsHost(r *http.Request, from *guard.Caller) bool {
	return f.server.config.unstored != nil && from.Local || f.server.hostSecret().Matches(from, identity.PresentedToken(r))
}

func (*front) Refuse(w http.ResponseWriter, r *http.Request, status int, err error) {
	if forPrograms(r) {
		api.WriteProblem(w, api.NewProblem(status, err.Error()))
	} else {
		http.Error(w, "Coil: "+err.Error(), status)
	}
}
