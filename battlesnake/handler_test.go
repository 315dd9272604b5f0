package battlesnake

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/snake"
)

// cornered can only go down.
const cornered = `{"game":{"ruleset":{"name":"standard","settings":null}},"turn":3,"you":{"id":"a"},"board":{"width":3,"height":3,
	"hazards":[{"x":0,"y":0},{"x":0,"y":9}],
	"snakes":[{"ID":"a","health":9,"latency":12,"Body":[{"X":0,"Y":2},{"x":1,"y":2},{"x":2,"y":2}]}]}}`

func ask(t testing.TB, b bot.Bot, method, path, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	Handler(b, Info{Color: "#123456"}).ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(body)))
	return w
}

func TestHandler(t *testing.T) {
	for _, c := range []struct {
		method, path, body string
		status             int
		want               string
	}{
		{"GET", "/any/prefix/", "", 200, `{"apiversion":"1","color":"#123456"}`},
		{"POST", "/start", cornered, 200, `{}`},
		{"POST", "/any/prefix/move", cornered, 200, `{"move":"down"}`},
		{"POST", "/move", strings.Replace(cornered, `12`, `null`, 1), 200, `{"move":"down"}`},
		{"POST", "/end", "", 200, `{}`},
		{"GET", "/move", "", 405, "takes POST"},
		{"POST", "/", cornered, 404, "POST /start"},
		{"POST", "/move", "{", 400, "not a move request"},
		{"POST", "/move", `{"board":{"width":256,"height":3}}`, 400, "from 1 to 255"},
		{"POST", "/move", `{"board":{"width":3,"height":3}}`, 400, "has no body"},
		{"POST", "/move", `{"board":{"snakes":[` + strings.Repeat("{},", 2<<20) + `{}]}}`, 400, "has too many items"},
		{"POST", "/move", strings.Replace(cornered, `"hazards":[`, `"hazards":[`+strings.Repeat(`{"x":0,"y":0},`, 2000), 1), 400, "2001 layers of hazard"},
		{"POST", "/move", cornered + strings.Repeat(" ", 8<<20), 413, "8 MB"},
	} {
		w := ask(t, bot.Simple{}, c.method, c.path, c.body)
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) || w.Header().Get("Content-Type") != "application/json" {
			t.Errorf("%s %s: got %d %s, want %d %s", c.method, c.path, w.Code, w.Body, c.status, c.want)
		}
	}
}

func TestABotSeesCoilsCoordinatesAndMayMoveRelatively(t *testing.T) {
	turnLeft := func(ctx context.Context, p bot.Position) snake.Move {
		const want = "A < <\n. . .\n# . .\nA: health=9\n"
		if _, timed := ctx.Deadline(); p.Board.String() != want || p.Ruleset.HazardDamage != 14 || p.Turn != 3 || !timed {
			t.Errorf("got %+v", p)
		}
		return snake.Left
	}
	if got := ask(t, bot.Func(turnLeft), http.MethodPost, "/move", cornered).Body.String(); got != `{"move":"down"}`+"\n" {
		t.Error(got)
	}
}

func TestABotSeesListedDeadSnakesAsOutAndClassicRulesAsTheyAre(t *testing.T) {
	listed, err := os.ReadFile("../internal/formats/testdata/dead-snake-listed.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := ask(t, bot.Simple{}, http.MethodPost, "/move", string(listed)).Body.String(); got != `{"move":"right"}`+"\n" {
		t.Error(got)
	}
	var seen bot.Position
	look := bot.Func(func(_ context.Context, p bot.Position) snake.Move { seen = p; return snake.Forward })
	ask(t, look, http.MethodPost, "/move", strings.Replace(cornered, `"standard"`, `"wrapped","version":"coil-classic"`, 1))
	if !seen.Ruleset.Classic || !seen.Ruleset.Wrap {
		t.Errorf("got %+v", seen.Ruleset)
	}
}
