package server

import (
	"net/http"
	"net/url"
	"path"
	"strings"
)

const hostRoute, staticRoute = "GET /host", "GET /static/{name...}"

func (s *Server) routePages(mux *http.ServeMux, site site) {
	page := func(name string, status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			// Set here, the cookie is in place before two tabs can each be given their own.
			guestToken(w, r)
			site.pages[name].serve(w, r, status)
		}
	}
	play := page("play", http.StatusOK)
	noRoom, noPage := page("no-room", http.StatusNotFound), page("no-page", http.StatusNotFound)

	mux.HandleFunc("GET /{$}", page("home", http.StatusOK))
	mux.HandleFunc("GET /arena", page("arena", http.StatusOK))
	mux.HandleFunc("GET /arena/{$}", page("arena", http.StatusOK))
	mux.HandleFunc("GET /tictactoe", page("tictactoe", http.StatusOK))
	mux.HandleFunc("GET /tictactoe/{$}", page("tictactoe", http.StatusOK))
	for _, mode := range []string{"solo", "bots", "friends"} {
		mux.HandleFunc("GET /play/"+mode, play)
	}
	roomPage := func(w http.ResponseWriter, r *http.Request) {
		// Of any other problem, the page itself tells.
		if _, problem := s.findRoom(r.Context(), r.PathValue("code")); problem != nil && problem.Status == http.StatusNotFound {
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
	watch, noGame := page("watch", http.StatusOK), page("no-game", http.StatusNotFound)
	mux.HandleFunc("GET /watch/{id}", func(w http.ResponseWriter, r *http.Request) {
		// If the store is failing, the page itself says so.
		if _, problem := s.summaryOf(r.Context(), r.PathValue("id")); problem != nil && problem.Status == http.StatusNotFound {
			noGame(w, r)
		} else {
			watch(w, r)
		}
	})
	if s.league != nil {
		for path, name := range map[string]string{
			"": "league", "/{$}": "league", "/ladders/{id}": "ladder", "/bots/{id}": "bot",
			"/tournaments/{id}": "tournament", "/tournaments/{id}/projector": "projector",
		} {
			mux.HandleFunc("GET /league"+path, page(name, http.StatusOK))
		}
	}
	mux.HandleFunc(hostRoute, s.serveHostLink(page("host", http.StatusOK), page("not-host", http.StatusForbidden)))
	mux.HandleFunc(staticRoute, site.serveStatic)
	mux.HandleFunc("GET /", noPage)
}

// typedCode reads a room's code as people enter it: in any case, with spaces or
// dashes, or as the whole link.
func typedCode(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t-./", r) {
			return -1
		}
		return r
	}, strings.ToUpper(path.Base(strings.TrimSpace(text))))
}
