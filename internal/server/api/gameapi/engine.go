package gameapi

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/formats/engine"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/record"
)

const (
	usualPage = 100 // frames
	maxPage   = 1000
)

// routeEngine adds what the official board viewer reads. It is served from another
// site, so these routes are open to any origin; they change nothing.
func (s *API) routeEngine(mux *http.ServeMux) {
	open := func(pattern string, serve func(http.ResponseWriter, *http.Request, *ShownGame)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			if game, problem := s.awaitGame(r.Context(), r.PathValue("id")); problem != nil {
				api.WriteProblem(w, problem)
			} else {
				serve(w, r, game)
			}
		})
	}
	open("GET /games/{id}", func(w http.ResponseWriter, _ *http.Request, game *ShownGame) {
		api.WriteJSON(w, http.StatusOK, "application/json", map[string]any{"Game": game.forEngine()})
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

func (g *ShownGame) forEngine() engine.Game {
	described := engine.NewEngineGame(g.Feed.Now())
	described.ID = g.ID
	return described
}

func serveFrames(w http.ResponseWriter, r *http.Request, shown *ShownGame) {
	page := map[string]int{"offset": 0, "limit": usualPage}
	for name := range page {
		if text := r.URL.Query().Get(name); text != "" {
			n, err := strconv.ParseUint(text, 10, 30)
			if err != nil {
				api.WriteProblem(w, api.NewProblem(http.StatusBadRequest, fmt.Sprintf("%s is %.20q, but must be a whole number, 0 or more", name, text)))
				return
			}
			page[name] = int(n)
		}
	}
	game, _ := shown.Feed.Now()
	from := game.First().Turn + page["offset"]
	count := max(min(page["limit"], maxPage, game.Last().Turn-from+1), 0)
	w.Header().Set("Content-Type", "application/json")
	out := newStream(r.Context(), w, shown)
	defer out.close()
	fmt.Fprintf(out, `{"Count":%d,"Frames":[`, count)
	out.frames(game.Between(from, from+count-1), func(f record.Frame) error {
		if f.Turn > from {
			out.WriteByte(',')
		}
		err := api.NewJSONEncoder(out).Encode(engine.NewEngineFrame(&game.Header, f))
		out.Truncate(out.Len() - len("\n"))
		return err
	})
	out.part(func() error { _, err := out.WriteString("]}\n"); return err })
}

// messageWriter sends each write as one message.
type messageWriter struct {
	ctx  context.Context
	conn *websocket.Conn
}

func (m messageWriter) Write(message []byte) (int, error) {
	ctx, cancel := context.WithTimeout(m.ctx, watcherPatience)
	defer cancel()
	return len(message), m.conn.Write(ctx, websocket.MessageText, message)
}

func serveEvents(w http.ResponseWriter, r *http.Request, shown *ShownGame) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer conn.CloseNow()
	ctx := conn.CloseRead(r.Context())
	out := newStream(ctx, messageWriter{ctx, conn}, shown)
	write := func(eventType string, data any) error {
		return json.NewEncoder(out).Encode(struct {
			Type string
			Data any
		}{eventType, data})
	}

	game, _ := shown.Feed.Now()
	out.frames(shown.Feed.Follow(ctx), func(f record.Frame) error {
		// The viewer shows nothing before it has turn 0, and takes a turn for an index.
		return write("frame", engine.NewEngineFrame(&game.Header, f).CountedFrom(game.First().Turn))
	})
	if out.part(func() error { return write("game_end", shown.forEngine()) }) {
		_ = conn.Close(websocket.StatusNormalClosure, "") // it has all that there is
		shown.Delivered.Store(true)
	}
}

// watcherPatience is how long a write to a watcher may take.
const watcherPatience = 10 * time.Second
