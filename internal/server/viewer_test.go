package server

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

func TestTheBoardViewersRoutesFollowALiveGameFromAnyOrigin(t *testing.T) {
	b, _ := rules.ParseBoard("> A\n. .")
	g := game.New(game.WithPosition(b, 0), game.WithRuleset(rules.Standard())).Start()
	start := record.New(record.Describe("../x", g, 5e8, []record.Player{{Name: "Ann"}}), record.First(g))
	feed := feed.New(start)
	viewer, err := NewViewer(t.Context(), gamefile.Of(start), feed)
	if err != nil {
		t.Fatal(err)
	}
	defer viewer.Close()
	web := httptest.NewServer(viewer)
	defer web.Close()
	h, path := host{TB: t, url: web.URL, client: web.Client()}, "/games/"+viewer.GameID()

	described := h.ask("GET", path, "", "Origin", "https://board.example")
	h.expect(described, http.StatusOK, `{"Game":{"ID":"game","Status":"running","Width":2,"Height":2,"Ruleset":{`)
	if described.header.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("got %v", described.header)
	}
	h.expect(h.ask("GET", "/", ""), http.StatusOK, "watch.js")
	h.expect(h.ask("GET", "/games/other", ""), http.StatusNotFound, "no game")
	h.expect(h.ask("POST", path, ""), http.StatusMethodNotAllowed, "")
	h.expect(h.ask("POST", api.SnakePath+path+"/review", ""), http.StatusConflict, "still running")

	// Whoever is at the viewer's computer is its host. The other names are only sent as headers.
	ask := func(headers ...string) answer {
		return h.ask("POST", api.SnakePath+path+"/turns/0/ask", `{"bot":"`+h.url+`/bots/simple"}`, headers...)
	}
	h.expect(ask(), http.StatusOK, `"move":"down"`)
	h.expect(ask("Host", "rebound.example"), http.StatusForbidden, "does not answer to the name")
	h.expect(ask("Host", "coil.lan"), http.StatusForbidden, "only the host")
	h.expect(ask("X-Forwarded-For", "192.0.2.1"), http.StatusForbidden, "only the host")

	options := &websocket.DialOptions{HTTPClient: h.client, HTTPHeader: http.Header{"Origin": {"https://board.example"}}}
	conn, _, err := websocket.Dial(t.Context(), h.url+path+"/events", options) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow()
	s := player{Conn: conn, host: h}
	s.await(`{"Type":"frame","Data":{"Turn":0,"Snakes":[{"ID":"a","Name":"Ann","Body":[{"X":1,"Y":1},{"X":0,"Y":1}],"Health":100,"Death":null,`)
	last := record.First(g).Next(g.Update().Board(), make([]record.Seat, 1))
	feed.Add(last)
	s.await(`"Death":{"Cause":"wall-collision","Turn":1,"EliminatedBy":""}`)
	result, _ := match.Judge(start.Ruleset, last, match.LongestWins)
	feed.Close(&result)
	s.await(`{"Type":"game_end","Data":{"ID":"game","Status":"complete"`)
	s.awaitClose(websocket.StatusNormalClosure, "")
	viewer.Delivered(t.Context(), 0)

	h.expect(h.ask("GET", path+"/frames", ""), http.StatusOK, `{"Count":2,"Frames":[{"Turn":0,`)
	h.expect(h.ask("GET", path+"/frames?offset=1&limit=5", ""), http.StatusOK, `{"Count":1,"Frames":[{"Turn":1,`)
	h.expect(h.ask("GET", path+"/frames?offset=2", ""), http.StatusOK, `{"Count":0,"Frames":[]}`)
	h.expect(h.ask("GET", path+"/frames?limit=-1", ""), http.StatusBadRequest, "limit is")
}
