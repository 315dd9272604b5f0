package server

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/gameapi"
	"github.com/coil-arena/coil/internal/store"
)

// Viewer is an http.Handler that shows one game, live or from a file. It is a whole server,
// so that the game can be reviewed and played on, but what it stores ends with it.
type Viewer struct {
	server *Server
	game   *gameapi.ShownGame

	mu        sync.Mutex
	requests  int // being served
	lastAsked time.Time
}

// NewViewer returns a viewer of a file's game, which goes on in the feed.
func NewViewer(ctx context.Context, file *gamefile.File, feed *feed.Feed) (*Viewer, error) {
	game := &gameapi.ShownGame{ID: file.ID, Feed: feed, You: file.You, Notes: file.Notes}
	if !store.ValidID.MatchString(game.ID) {
		game.ID = "game"
	}
	memory, err := store.OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	server, err := New(Config{Store: memory, unstored: game})
	if err != nil {
		return nil, errors.Join(err, memory.Close())
	}
	return &Viewer{server: server, game: game}, nil
}

func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A page keeps asking whether the command still runs, which must not keep it running.
	if r.URL.Path != "/healthz" {
		v.update(func() { v.requests++ })
		defer v.update(func() { v.requests--; v.lastAsked = time.Now() })
	}
	if r.URL.Path == "/" {
		http.Redirect(w, r, v.PagePath(), http.StatusSeeOther)
	} else {
		v.server.ServeHTTP(w, r)
	}
}

// Close is as [Server.Close].
func (v *Viewer) Close() {
	v.server.Close()
	_ = v.server.config.Store.Close() // it was only memory
}

// GameID returns the ID under which the game is served.
func (v *Viewer) GameID() string { return v.game.ID }

// PagePath returns the path of Coil's own page.
func (v *Viewer) PagePath() string { return api.WatchPath(v.game.ID) }

func (v *Viewer) update(change func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change()
}

// Delivered waits until somebody has the whole game and nothing has been asked for
// in a while, or until ctx ends. A page needs no server to play it after that.
func (v *Viewer) Delivered(ctx context.Context, quiet time.Duration) {
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for done := false; !done; {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			v.update(func() { done = v.game.Delivered.Load() && v.requests == 0 && time.Since(v.lastAsked) >= quiet })
		}
	}
}
