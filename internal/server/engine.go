package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/coil-arena/coil/internal/gamefile"
)

const (
	usualPage = 100 // frames
	maxPage   = 1000
)

// routeEngine adds what the official board viewer reads. It is served from another
// site, so these routes are open to any origin; they change nothing.
func (s *Server) routeEngine(mux *http.ServeMux) {
	open := func(pattern string, serve func(http.ResponseWriter, *http.Request, *shownGame)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			if game, problem := s.awaitGame(r.Context(), r.PathValue("id")); problem != nil {
				writeProblem(w, problem)
			} else {
				serve(w, r, game)
			}
		})
	}
	open("GET /games/{id}", func(w http.ResponseWriter, _ *http.Request, game *shownGame) {
		writeJSON(w, http.StatusOK, "application/json", map[string]any{"Game": game.forEngine()})
	})
	open("GET /games/{id}/frames", serveFrames)
	open("GET /games/{id}/events", serveEvents)
	mux.HandleFunc("OPTIONS /games/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Methods", http.MethodGet)
		w.Header().Set("Access-Control-Allow-Headers", "*")
		w.Header().Set("Access-Control-Allow-Private-Network", "true")
		w.WriteHeader(http.StatusNoContent)
	})
}

func (g *shownGame) forEngine() gamefile.EngineGame {
	described := gamefile.NewEngineGame(g.feed.Now())
	described.ID = g.id
	return described
}

func serveFrames(w http.ResponseWriter, r *http.Request, shown *shownGame) {
	page := map[string]int{"offset": 0, "limit": usualPage}
	for name := range page {
		if text := r.FormValue(name); text != "" {
			n, err := strconv.ParseUint(text, 10, 30)
			if err != nil {
				writeProblem(w, newProblem(http.StatusBadRequest, fmt.Sprintf("%s is %.20q, but must be a whole number, 0 or more", name, text)))
				return
			}
			page[name] = int(n)
		}
	}
	game, _ := shown.feed.Now()
	frames := []gamefile.EngineFrame{}
	for frame := range game.From(game.First().Turn + page["offset"]) {
		if len(frames) == min(page["limit"], maxPage) {
			break
		}
		frames = append(frames, gamefile.NewEngineFrame(&game.Header, frame))
	}
	writeJSON(w, http.StatusOK, "application/json", map[string]any{"Count": len(frames), "Frames": frames})
}

func serveEvents(w http.ResponseWriter, r *http.Request, shown *shownGame) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer conn.CloseNow()
	ctx := conn.CloseRead(r.Context())
	send := func(eventType string, data any) bool {
		ctx, cancel := context.WithTimeout(ctx, watcherPatience)
		defer cancel()
		return wsjson.Write(ctx, conn, struct {
			Type string
			Data any
		}{eventType, data}) == nil
	}

	game, _ := shown.feed.Now()
	for frame := range shown.feed.Follow(ctx) {
		if !send("frame", gamefile.NewEngineFrame(&game.Header, frame)) {
			return
		}
	}
	if ctx.Err() == nil && send("game_end", shown.forEngine()) {
		_ = conn.Close(websocket.StatusNormalClosure, "") // it has all that there is
		shown.delivered.Store(true)
	}
}

// watcherPatience is how long a write to a watcher may take.
const watcherPatience = 10 * time.Second
