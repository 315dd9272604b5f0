// Package pages serves the browser client. A page holds no data but its link's preview: it asks the API.
package pages

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/store"
)

// These routes are open to the banned too.
const (
	HostRoute   = "GET /host"
	StaticRoute = "GET /static/{name...}"
)

// Pages is filled in by its caller, and then routed.
type Pages struct {
	HasLeague bool
	HostToken identity.HostSecret
	// These are false only for a room or a game that is known not to exist.
	RoomExists func(ctx context.Context, code string) bool
	FindGame   func(ctx context.Context, id string) (store.Summary, bool)
	// Origin returns the scheme and host by which a request came.
	Origin func(*http.Request) *url.URL

	site site
}

// ServeBanned tells a visitor that the host has shut them out.
func (s *Pages) ServeBanned(w http.ResponseWriter, r *http.Request) {
	s.site.pages["banned"].serve(w, r, http.StatusForbidden)
}

// Route adds the pages, and the files that they load.
func (s *Pages) Route(mux *http.ServeMux) error {
	site, err := sites[s.HasLeague]()
	if s.site = site; err != nil {
		return err
	}
	page := func(name string, status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			// Set here, the cookie is in place before two tabs can each be given their own.
			identity.GuestToken(w, r)
			site.pages[name].serve(w, r, status)
		}
	}
	shared := func(name, title string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { s.share(w, r, name, titled(title)) }
	}
	play, arena := shared("room", "Join my game of snake"), shared("arena", "Join me in the snake arena")
	noRoom, noPage := page("no-room", http.StatusNotFound), page("no-page", http.StatusNotFound)

	mux.HandleFunc("GET /{$}", shared("home", "Snake is better together"))
	mux.HandleFunc("GET /arena", arena)
	mux.HandleFunc("GET /arena/{$}", arena)
	mux.HandleFunc("GET /tictactoe", page("tictactoe", http.StatusOK))
	mux.HandleFunc("GET /tictactoe/{$}", page("tictactoe", http.StatusOK))
	for _, mode := range []string{"solo", "bots", "friends", "stage", "party", "daily"} {
		mux.HandleFunc("GET /play/"+mode, func(w http.ResponseWriter, r *http.Request) { s.share(w, r, "room", s.previewOfMode(r, mode)) })
	}
	for _, path := range []string{"/puzzles", "/puzzles/{$}", "/puzzles/{id}"} {
		mux.HandleFunc("GET "+path, shared("puzzles", "A snake puzzle: can you trap it?"))
	}
	mux.HandleFunc("GET /you", page("you", http.StatusOK))
	roomPage := func(w http.ResponseWriter, r *http.Request) {
		if !s.RoomExists(r.Context(), r.PathValue("code")) {
			noRoom(w, r)
		} else {
			play(w, r)
		}
	}
	mux.HandleFunc("GET /r/{code}", roomPage)
	mux.HandleFunc("GET /r/{code}/{$}", roomPage)
	mux.HandleFunc("GET /join", func(w http.ResponseWriter, r *http.Request) {
		if code := typedCode(r.FormValue("code")); code != "" {
			http.Redirect(w, r, "/r/"+url.PathEscape(code), http.StatusSeeOther)
		} else {
			noRoom(w, r)
		}
	})
	mux.HandleFunc("GET /games", page("games", http.StatusOK))
	noGame := page("no-game", http.StatusNotFound)
	mux.HandleFunc("GET /watch/{id}", func(w http.ResponseWriter, r *http.Request) {
		if game, exists := s.FindGame(r.Context(), r.PathValue("id")); !exists {
			noGame(w, r)
		} else {
			s.share(w, r, "watch", previewOfGame(game))
		}
	})
	if s.HasLeague {
		for path, name := range map[string]string{
			"": "league", "/{$}": "league", "/ladders/{id}": "ladder", "/bots/{id}": "bot",
			"/tournaments/{id}": "tournament", "/tournaments/{id}/projector": "projector",
		} {
			mux.HandleFunc("GET /league"+path, page(name, http.StatusOK))
		}
		for path, name := range map[string]string{"": "workshop", "/{$}": "workshop", "/class": "class"} {
			mux.HandleFunc("GET /workshop"+path, page(name, http.StatusOK))
		}
	}
	mux.HandleFunc(HostRoute, s.HostToken.ServeLink(page("host", http.StatusOK), page("not-host", http.StatusForbidden)))
	mux.HandleFunc(StaticRoute, site.serveStatic)
	mux.HandleFunc("GET /", noPage)
	return nil
}

// typedCode reads a room's code as people enter it: in any case, with spaces or
// dashes, or as the whole link.
func typedCode(text string) string {
	text, _, _ = strings.Cut(text, "#")
	text, _, _ = strings.Cut(text, "?")
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t-./", r) {
			return -1
		}
		return r
	}, strings.ToUpper(path.Base(strings.TrimSpace(text))))
}
