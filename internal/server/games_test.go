package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/gif"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/gameapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/identity"
)

// wallGame ends on turn 2, when Bob hits the wall after a fault.
const wallGame = `{"coil":1,"id":"g","timeoutMs":500,"width":5,"height":5,"ruleset":"standard","map":"standard","hunger":1,"players":[{"id":"a","name":"Ann"},{"id":"b","name":"Bob"}]}
{"snakes":[{"seat":0,"health":50,"body":[[1,0],[0,0]]},{"seat":1,"health":50,"body":[[3,3],[2,3]]}]}
{"moves":"ee","ms":[12,0],"snakes":[{"seat":0,"shout":"hi"}]}
{"moves":"ee","snakes":[{"seat":1,"fault":{"kind":"timeout","message":"timed out"},"out":{"cause":"wall-collision","turn":2}}]}
{"end":{"winner":0}}
`

const annsCookie = identity.GuestCookie + "=anns-secret-cookie"

// bring imports a file as Ann, and returns its path in the API.
func (h host) bring(text string) string {
	h.Helper()
	got := h.ask("POST", api.SnakePath+"/imports", text, "Cookie", annsCookie)
	var game gameapi.Imported
	if err := json.Unmarshal([]byte(got.body), &game); err != nil || got.status != http.StatusCreated {
		h.Fatalf("got %d %s", got.status, got.body)
	}
	return api.SnakePath + "/games/" + game.ID
}

// poll asks until the answer has the text.
func (h host) poll(path, text string) answer {
	h.Helper()
	pace := time.NewTicker(10 * time.Millisecond)
	defer pace.Stop()
	for deadline := time.Now().Add(time.Minute); ; <-pace.C {
		if got := h.ask("GET", path, ""); strings.Contains(got.body, text) {
			return got
		} else if time.Now().After(deadline) {
			h.Fatalf("%s is still %s", path, got.body)
		}
	}
}

func TestARoundIsStoredListedAndShownToAnyViewer(t *testing.T) {
	h := startHost(t, Config{})
	ann := h.dial(h.openRoom(`{"mode":"solo","settings":{"size":6,"tickMs":20}}`).Code, "Ann")
	ann.send(`{"type":"steer","dir":"forward"}`)
	id := regexp.MustCompile(`"game":"([^"]+)"`).FindStringSubmatch(ann.await(`"type":"saved"`))[1]

	listed := `{"games":[{"id":"` + id + `","kind":"solo"`
	for path, want := range map[string]string{
		api.SnakePath + "/games": listed, api.SnakePath + "/games?mine=true": `{"games":[]}`, api.SnakePath + "/games/" + id: `"status":"finished"`,
		api.SnakePath + "/games/" + id + "/record": `"cause":"wall-collision"`, "/watch/" + id: "watch.js",
		"/games/" + id: `"Status":"complete"`, "/games/" + id + "/frames": `"Name":"Ann"`,
	} {
		h.expect(h.ask("GET", path, ""), http.StatusOK, want)
	}
	h.expect(h.ask("GET", api.SnakePath+"/games?mine=true", "", "Cookie", ann.cookie), http.StatusOK, listed)
}

func TestOnlyASoloGameThatScoredIsAHighScore(t *testing.T) {
	h := startHost(t, Config{})
	file, _ := formats.Read(t.Context(), "", strings.NewReader(wallGame), gamefile.Hints{})
	for i, round := range []room.Finished{{Run: &room.Run{Table: "a=1&b=2", Points: 7}}, {Run: &room.Run{Table: "none"}}, {Run: &room.Run{Table: "paused", Points: 9, Unranked: "paused"}}, {}} {
		header, saved := file.Header, make(chan error)
		header.ID = fmt.Sprint(i)
		round.Header, round.Last, round.Lines, round.Guests = &header, file.Last(), []byte(wallGame), []string{"anns-secret-cookie"}
		if err := errors.Join(h.coil.saver.Save(liveapi.GameOf(round), func(err error) { saved <- err }), <-saved); err != nil {
			t.Fatal(err)
		}
	}
	got := h.ask("GET", api.SnakePath+"/scores", "", "Cookie", annsCookie)
	h.expect(got, http.StatusOK, `"allTime":[{"name":"Ann","points":7,`)
	h.expect(got, http.StatusOK, `"game":"0","mine":true},"splits":{},"tables":["a=1&b=2"]}`)
	h.expect(h.ask("GET", api.SnakePath+"/scores?settings=other", ""), http.StatusOK, `"today":[],"allTime":[]`)
	h.expect(h.ask("GET", api.SnakePath+"/scores?settings=%00", ""), http.StatusBadRequest, "settings")
}

func TestAnImportIsOnlyItsOwnersAndKeepsItsLink(t *testing.T) {
	h := startHost(t, Config{})
	if first, again := h.bring(wallGame), h.bring(strings.ReplaceAll(wallGame, "\n", "\r\n")); first != again {
		t.Errorf("got %s and %s", first, again)
	}
	h.expect(h.ask("GET", api.SnakePath+"/games", ""), http.StatusOK, `{"games":[]}`)
	h.expect(h.ask("GET", api.SnakePath+"/games?mine=true", "", "Cookie", annsCookie), http.StatusOK, `"kind":"import"`)
	h.expect(h.ask("GET", h.bring(wallGame[:len(wallGame)-40])+"/record", ""), http.StatusOK, `"notes":["the file is cut short after turn 1`)
	h.expect(h.ask("POST", api.SnakePath+"/imports?name=x.json", `{"board":{}}`), http.StatusBadRequest, "x.json line 1: the board has no width")
	bomb := string(coilfile.Pack(make([]byte, gameapi.MaxImportBytes+1)))
	h.expect(h.ask("POST", api.SnakePath+"/imports", bomb), http.StatusBadRequest, "over the limit of 32 MB")
}

func TestExportsOpenAgain(t *testing.T) {
	h := startHost(t, Config{})
	game := h.bring(wallGame)
	for _, format := range []string{"jsonl", "coil"} {
		got := h.ask("GET", game+"/export?format="+format, "")
		file, err := formats.Read(t.Context(), format, strings.NewReader(got.body), gamefile.Hints{})
		if err != nil || file.Last().Turn != 2 || file.Result.Winner != 0 || !strings.HasSuffix(got.header.Get("Content-Disposition"), "."+format) {
			t.Errorf("%s: %v, %+v, %v", format, err, file, got.header)
		}
	}
	if film, err := gif.DecodeAll(strings.NewReader(h.ask("GET", game+"/export?format=gif&from=1", "").body)); err != nil || len(film.Image) != 2 {
		t.Error(err, film)
	}
	h.expect(h.ask("GET", game+"/export?format=gif&to=9", ""), http.StatusBadRequest, "there is no turn 9")
	h.expect(h.ask("GET", h.bring(". .\n. *")+"/export", ""), http.StatusBadRequest, "it has no snake")
}

func TestATurnGivesItsRequestItsAnswerAndATest(t *testing.T) {
	h := startHost(t, Config{})
	turns := h.bring(wallGame) + "/turns/"
	for path, want := range map[string]struct {
		status int
		text   string
	}{
		"0":                          {200, `"answer":{"move":"right","shout":"hi","latencyMs":12}`},
		"1":                          {200, `"you":{"id":"a","name":"Ann","latency":"12","health":49,"body":[{"x":2,"y":4},`},
		"1?seat=1":                   {200, `"answer":{"move":"right","latencyMs":0,"fault":"timed out"}`},
		"2":                          {200, `}}},"board":"// From game`},
		"2?seat=1":                   {400, "Bob is out on turn 2"},
		"0?seat=2":                   {400, "there is no seat 2"},
		"3":                          {404, "it holds turns 0 to 2"},
		"1/test?seat=1&refuse=right": {200, "you: Bob\nrefuse: right\n"},
		"1/test":                     {400, "say which moves are right"},
		"1/test?accept=" + url.QueryEscape("up,in"): {400, `\"in\" is not a move`},
	} {
		h.expect(h.ask("GET", turns+path, ""), want.status, want.text)
	}
}

func TestOnlyTheHostAsksALocalBot(t *testing.T) {
	h := startHost(t, Config{HostToken: "secret"})
	ask := func(bot string, headers ...string) answer {
		return h.ask("POST", h.bring("> > A\n. . .")+"/turns/0/ask", fmt.Sprintf(`{"bot":%q}`, bot), headers...)
	}
	h.expect(ask("simple"), http.StatusOK, `"move":"down"`)
	h.expect(ask("expert:99threads"), http.StatusBadRequest, "unknown bot")
	h.expect(ask(h.url+"/bots/simple"), http.StatusForbidden, "only the host")
	h.expect(ask(h.url+"/bots/simple", "Authorization", "Bearer secret"), http.StatusOK, `"move":"down"`)
	h.expect(ask(h.url+"/healthz", "Authorization", "Bearer secret"), http.StatusBadRequest, "expected JSON")
}

func TestAReviewIsMadeOnceAndStored(t *testing.T) {
	h := startHost(t, Config{})
	path := h.bring(wallGame) + "/review"
	h.expect(h.ask("GET", path, ""), http.StatusOK, `"status":"none"`)
	h.ask("POST", path, "")
	made := h.poll(path, `"status":"done"`)
	h.expect(made, http.StatusOK, `"turn":1,"snake":"Bob","seat":1,"played":"right"`)

	h = startHost(t, Config{Store: h.coil.config.Store})
	h.expect(h.ask("POST", path, ""), http.StatusOK, made.body)
	h.expect(h.ask("POST", api.SnakePath+"/games/nosuch/review", ""), http.StatusNotFound, "no game")
}

func TestWhileTheStoreFailsPlayersAreToldAndPlayOn(t *testing.T) {
	var log strings.Builder
	h := startHost(t, Config{Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err := h.coil.config.Store.Close(); err != nil {
		t.Fatal(err)
	}
	h.expect(h.ask("POST", api.SnakePath+"/imports", wallGame), http.StatusServiceUnavailable, "database is failing")
	ann := h.dial(h.openRoom(`{"mode":"solo","settings":{"size":6,"tickMs":20}}`).Code, "Ann")
	for range 2 {
		ann.send(`{"type":"steer","dir":"forward"}`)
		ann.await(`"saved":{"error":"the server's database is failing"}`)
		ann.send(`{"type":"start"}`)
	}
	h.coil.Close()
	for _, want := range []string{"games cannot be saved", "could not be saved\" games=2"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log is\n%s", &log)
		}
	}
}
