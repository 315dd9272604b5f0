package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/coil-arena/coil/internal/gamefile"
	"github.com/coil-arena/coil/internal/record"
)

const (
	usualPage = 100 // frames
	maxPage   = 1000
)

// routeGames adds what the official board viewer reads. It is served from another
// site, so these routes are open to any origin; they change nothing.
func (v *Viewer) routeGames(mux *http.ServeMux) {
	open := func(pattern string, serve http.HandlerFunc) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			if id := r.PathValue("id"); id != v.id && r.Method != http.MethodOptions {
				writeProblem(w, newProblem(http.StatusNotFound, fmt.Sprintf("there is no game %.64q", id)))
				return
			}
			serve(w, r)
		})
	}
	open("GET /games/{id}", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, "application/json", map[string]any{"Game": v.describe()})
	})
	open("GET /games/{id}/frames", v.serveFrames)
	open("GET /games/{id}/events", v.serveEvents)
	open("OPTIONS /games/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Methods", http.MethodGet)
		w.Header().Set("Access-Control-Allow-Headers", "*")
		w.Header().Set("Access-Control-Allow-Private-Network", "true")
		w.WriteHeader(http.StatusNoContent)
	})
}

// shownGame adds what only Coil's own page reads.
type shownGame struct {
	gamefile.EngineGame
	Result *shownResult `json:",omitempty"`
	Notes  []string     `json:",omitempty"`
}

type shownResult struct {
	Winner string // a snake's ID, or ""
	Draw   bool
}

func (v *Viewer) describe() shownGame {
	game, complete := v.feed.Now()
	shown := shownGame{EngineGame: gamefile.NewEngineGame(game, complete), Notes: v.notes}
	shown.ID = v.id
	if result := game.Result; result != nil {
		shown.Result = &shownResult{Draw: result.Draw}
		if result.Winner != record.Nobody {
			shown.Result.Winner = game.Last().Board.Snakes[result.Winner].ID
		}
	}
	return shown
}

func (v *Viewer) serveFrames(w http.ResponseWriter, r *http.Request) {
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
	game, _ := v.feed.Now()
	frames := []gamefile.EngineFrame{}
	for frame := range game.From(game.First().Turn + page["offset"]) {
		if len(frames) == min(page["limit"], maxPage) {
			break
		}
		frames = append(frames, gamefile.NewEngineFrame(&game.Header, frame))
	}
	writeJSON(w, http.StatusOK, "application/json", map[string]any{"Count": len(frames), "Frames": frames})
}

func (v *Viewer) serveEvents(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer conn.CloseNow()
	ctx := conn.CloseRead(r.Context())
	send := func(eventType string, data any) bool {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return wsjson.Write(ctx, conn, struct {
			Type string
			Data any
		}{eventType, data}) == nil
	}

	game, _ := v.feed.Now()
	for frame := range v.feed.Follow(ctx) {
		if !send("frame", gamefile.NewEngineFrame(&game.Header, frame)) {
			return
		}
	}
	if ctx.Err() == nil && send("game_end", v.describe()) {
		_ = conn.Close(websocket.StatusNormalClosure, "") // it has all that there is
		v.update(func() { v.delivered = true })
	}
}
