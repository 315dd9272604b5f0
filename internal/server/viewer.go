package server

import (
	"context"
	"net/http"
	"regexp"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/record"
)

// Viewer is an http.Handler that shows one game, live or saved: in Coil's own page,
// and through the routes that the official board viewer reads.
type Viewer struct {
	http.Handler
	id    string
	feed  *record.Feed
	notes []string

	mu        sync.Mutex
	requests  int // being served
	lastAsked time.Time
	delivered bool // somebody has been sent the game to its end
}

var fitForPath = regexp.MustCompile(`^[\w-]{1,64}$`)

// NewViewer returns a viewer of a feed. Its page shows the notes.
func NewViewer(feed *record.Feed, notes []string) (*Viewer, error) {
	site, err := loadSite()
	if err != nil {
		return nil, err
	}
	game, _ := feed.Now()
	v := &Viewer{id: game.ID, feed: feed, notes: notes}
	if !fitForPath.MatchString(v.id) {
		v.id = "game" // it came from a file
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler(v.PagePath(), http.StatusSeeOther))
	mux.HandleFunc("GET "+v.PagePath(), func(w http.ResponseWriter, r *http.Request) { site.pages["watch"].serve(w, r, http.StatusOK) })
	mux.HandleFunc("GET /static/{name...}", site.serveStatic)
	v.routeGames(mux)
	v.Handler = withSafeHeaders(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v.update(func() { v.requests++ })
		defer v.update(func() { v.requests--; v.lastAsked = time.Now() })
		mux.ServeHTTP(w, r)
	}))
	return v, nil
}

// GameID returns the ID under which the game is served.
func (v *Viewer) GameID() string { return v.id }

// PagePath returns the path of Coil's own page.
func (v *Viewer) PagePath() string { return "/watch/" + v.id }

func (v *Viewer) update(change func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change()
}

// Delivered waits until somebody has the whole game and nothing has been asked for
// in a while, or until ctx ends. A page needs no server after that.
func (v *Viewer) Delivered(ctx context.Context, quiet time.Duration) {
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for done := false; !done; {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			v.update(func() { done = v.delivered && v.requests == 0 && time.Since(v.lastAsked) >= quiet })
		}
	}
}
