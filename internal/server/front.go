package server

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/moderation"
)

// front is the server as a [guard.Site]: what comes between the guard and the routes.
type front struct {
	*monitor
	server *Server
	site   site
	routes http.Handler
}

var errCrossSite = errors.New("a cross-origin request may not change anything here")

func newFront(s *Server, site site, mux *http.ServeMux) *front {
	f := &front{monitor: s.monitor, server: s, site: site}
	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.noteOtherOrigin(r)
		f.Refuse(w, r, http.StatusForbidden, errCrossSite)
	}))
	f.routes = withTicTacToe(sameOrigin.Handler(mux))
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
	case !f.server.bans(r) || f.openToAll(r):
		// The thinking that a request asks for gives way to live games.
		f.routes.ServeHTTP(w, r)
	case forPrograms(r):
		f.Refuse(w, r, http.StatusForbidden, errors.New(moderation.Banned.Message))
	default:
		f.site.pages["banned"].serve(w, r, http.StatusForbidden)
	}
}

// openToAll has the routes that the banned may reach. A socket tells them itself, the page that tells
// them needs its styles, and the host must be able to sign in.
func (f *front) openToAll(r *http.Request) bool {
	_, route := f.mux.Handler(r)
	return slices.Contains([]string{roomSocketRoute, arenaSocketRoute, staticRoute, hostRoute, healthRoute, readyRoute}, route)
}

func (s *Server) bans(r *http.Request) bool {
	caller := guard.CallerOf(r.Context())
	return !caller.Host && s.house.Bans(knownGuest(r), caller.IP)
}

func forPrograms(r *http.Request) bool {
	first, _, more := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	return more && (strings.EqualFold(first, "api") || first == "bots" || first == "games")
}

func (f *front) IsHost(r *http.Request, from *guard.Caller) bool {
	return f.server.config.personal && from.Local || f.server.isHostToken(from, presentedToken(r))
}

func (*front) Refuse(w http.ResponseWriter, r *http.Request, status int, err error) {
	if forPrograms(r) {
		writeProblem(w, newProblem(status, err.Error()))
	} else {
		http.Error(w, "Coil: "+err.Error(), status)
	}
}

func limitProblem(err error) *huma.ErrorModel { return newProblem(guard.StatusOf(err), err.Error()) }

// costing makes each call of an operation use up one of a rate.
func costing(rate guard.Rate, op huma.Operation) huma.Operation {
	return limited(op, func(ctx huma.Context, next func(huma.Context)) error {
		err := guard.CallerOf(ctx.Context()).Take(rate, 1)
		if err == nil {
			next(ctx)
		}
		return err
	})
}

// guessing counts an operation's 403 as a wrong code.
func guessing(op huma.Operation) huma.Operation {
	return limited(op, func(ctx huma.Context, next func(huma.Context)) error {
		return guard.CallerOf(ctx.Context()).Guess(func() bool {
			next(ctx)
			return ctx.Status() != http.StatusForbidden
		})
	})
}

func limited(op huma.Operation, through func(huma.Context, func(huma.Context)) error) huma.Operation {
	op.Errors = append(op.Errors, http.StatusTooManyRequests)
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		if err := through(ctx, next); err != nil {
			_, w := humago.Unwrap(ctx)
			writeProblem(w, limitProblem(err))
		}
	})
	return op
}
