package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

const hostToken = "host-secret"

func startLeague(t *testing.T) host { return startLeagueWith(t, 8) }

func startLeagueWith(t *testing.T, jobs int) host {
	t.Helper()
	t.Parallel()
	games, err := store.OpenFolder(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = games.Close() })
	part, err := league.Open(t.Context(), games, league.Config{Jobs: jobs})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(part.Close)
	coil, err := New(Config{Store: games, League: part, HostToken: hostToken})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(coil.Close)
	web := httptest.NewServer(coil)
	t.Cleanup(web.Close)
	h := host{TB: t, coil: coil, url: web.URL, client: web.Client()}
	h.expect(h.as(hostToken, "PATCH /ladders/1", `{"paused":true}`), 200, "")
	return h
}

// as sends a request such as "GET /bots" with a token, which may be empty.
func (h host) as(token, route, body string, args ...any) answer {
	h.Helper()
	method, path, _ := strings.Cut(route, " ")
	return h.ask(method, api.SnakePath+path, fmt.Sprintf(body, args...), "Authorization", "Bearer "+token)
}

func (a answer) field(name string) string {
	var fields map[string]any
	_ = json.Unmarshal([]byte(a.body), &fields)
	return fmt.Sprint(fields[name])
}

func (h host) awaitText(route, text string) answer {
	h.Helper()
	poll := time.NewTicker(25 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(time.Minute); ; <-poll.C {
		if got := h.as("", route, ""); strings.Contains(got.body, text) {
			return got
		} else if time.Now().After(deadline) {
			h.Fatalf("%s stays %s", route, got.body)
		}
	}
}

func TestEveryRouteAsGuestOwnerAndHost(t *testing.T) {
	h, bots := startLeague(t), bottest.NewStable(t)
	h.expect(h.as(hostToken, "PATCH /league", `{"networks":["127.0.0.1"]}`), 200, "")
	ann := h.as("", "POST /bots", `{"name":"Ann","url":%q}`, bots.Bot("hidden", 2))
	bob := h.as("", "POST /bots", `{"name":"Bob","url":%q}`, bots.Bot("bob", 1))
	tokens := map[string]string{"guest": "", "rival": bob.field("token"), "owner": ann.field("token"), "host": hostToken}
	// Ann's answers quote her own address, as many servers' errors do.
	bots.Intercept(func(w http.ResponseWriter, r *http.Request, call bottest.Call) bool {
		fails := strings.Contains(r.URL.Path, "hidden") && call.Turn == 0 && call.Game.Source == "arena"
		if fails {
			fmt.Fprint(w, "Cannot POST ", r.URL.Path)
		}
		return fails
	})
	h.as(hostToken, "PATCH /ladders/1", `{"paused":false,"yardsticks":[],"gamesPerHour":1}`)
	var played model.Page[model.Played]
	_ = json.Unmarshal([]byte(h.awaitText("GET /ladders/1/games", `"game"`).body), &played)
	tournament := fmt.Sprintf(`{"name":"Cup","everyone":true,"deadline":%q}`, time.Now().Add(time.Hour).Format(time.RFC3339))
	h.as(hostToken, "POST /tournaments", "%s", tournament)
	fill := strings.NewReplacer("/bots/{id}", "/bots/"+ann.field("id"), "{bot}", ann.field("id"), "/games/{id}", "/games/"+played.Items[0].Game, "{id}", "1", "{turn}", "0")

	var description struct {
		Paths map[string]map[string]struct{ Tags []string }
	}
	_ = json.Unmarshal([]byte(h.ask("GET", api.OpenAPIPath, "").body), &description)
	var changing []string
	for path, methods := range description.Paths {
		path, isSnake := strings.CutPrefix(path, api.SnakePath)
		for method, op := range methods {
			switch route := strings.ToUpper(method) + " " + path; {
			case method != "get" && op.Tags[0] == "League":
				changing = append(changing, route)
			case method == "get" && isSnake:
				for who, token := range tokens {
					got := h.as(token, fill.Replace(route), "")
					may := (who == "owner" || who == "host") && (path == "/bots" || path == "/bots/{id}")
					if strings.Contains(got.body, "hidden") != may || strings.Contains(got.body, tokens["owner"]) || op.Tags[0] == "League" && got.status != 200 {
						t.Errorf("%s for the %s: %d %.500s", route, who, got.status, got.body)
					}
				}
			}
		}
	}
	for _, path := range []string{"/games/{id}", "/games/{id}/frames", "/league/bots/{id}"} {
		if got := h.ask("GET", fill.Replace(path), ""); got.status != 200 || strings.Contains(got.body, "/hidden") {
			t.Errorf("%s: %d %.500s", path, got.status, got.body)
		}
	}
	h.expect(h.as(tokens["owner"], fill.Replace("GET /bots/{id}"), ""), 200, "Cannot POST /hidden")
	h.expect(h.as("", "GET /league", ""), 200, `"host":false,"queued"`)

	// Each is asked by all who may not, and then by the least who may.
	callers := []string{"guest", "rival", "owner", "host"}
	for _, test := range []struct{ least, route, body string }{
		{"guest", "POST /games", `{"bots":["random"]}`},
		{"host", "PATCH /league", `{"entry":"closed"}`},
		{"host", "POST /bots", `{"name":"Cy","url":"simple"}`},
		{"owner", "PATCH /bots/{id}", `{"paused":true}`},
		{"owner", "POST /bots/{id}/trial", ""},
		{"owner", "DELETE /bots/{id}/owner", ""},
		{"owner", "DELETE /ladders/{id}/bots/{bot}", ""},
		{"owner", "PUT /ladders/{id}/bots/{bot}", ""},
		{"owner", "DELETE /tournaments/{id}/bots/{bot}", ""},
		{"owner", "PUT /tournaments/{id}/bots/{bot}", ""},
		{"host", "POST /ladders", `{"name":"More","paused":true}`},
		{"host", "PATCH /ladders/{id}", `{"paused":true}`},
		{"host", "POST /ladders/{id}/rebuild", ""},
		{"host", "POST /tournaments", tournament},
		{"host", "PATCH /tournaments/{id}", `{"name":"Shield"}`},
		{"host", "POST /tournaments/{id}/trial", ""},
		{"host", "POST /tournaments/{id}/start", ""},
		{"host", "DELETE /tournaments/{id}", ""},
		{"host", "DELETE /ladders/{id}", ""},
		{"owner", "POST /bots/{id}/token", ""},
		{"owner", "DELETE /bots/{id}", ""},
	} {
		changing = slices.DeleteFunc(changing, func(route string) bool { return route == test.route })
		for _, who := range callers[:slices.Index(callers, test.least)+1] {
			got := h.as(tokens[who], fill.Replace(test.route), "%s", test.body)
			if may := who == test.least; may && got.status >= 300 || !may && (got.status != 403 || strings.Contains(got.body, "hidden")) {
				t.Errorf("%s for the %s: %d %s", test.route, who, got.status, got.body)
			}
			if strings.HasSuffix(test.route, "/token") && who == "owner" {
				tokens["rival"], tokens["owner"] = tokens["owner"], got.field("token") // the old one is a stranger's now
			}
		}
	}
	// A claim needs a cookie too, and is tried with the profile.
	if !slices.Equal(changing, []string{"PUT /bots/{id}/owner"}) {
		t.Errorf("nobody tried %v", changing)
	}
	h.expect(h.as(hostToken, fill.Replace("GET /bots/{id}"), ""), 200, `"status":"removed","maxGames"`)
	h.expect(h.as(hostToken, "DELETE /bots/"+bob.field("id"), ""), 204, "")
}

func TestEnteringABot(t *testing.T) {
	h, bots := startLeague(t), bottest.NewStable(t)
	enter := func(token, name, url, code string) answer {
		return h.as(token, "POST /bots", `{"name":%q,"url":%q,"inviteCode":%q}`, name, url, code)
	}
	url := bots.Bot("a", 9)
	h.expect(enter("", "Ann", url, ""), 403, "only the host may use a bot at a private")
	h.expect(enter("", "Ann", "expert", ""), 400, "is not a bot's URL")
	hosts := enter(hostToken, " Ann  B ", url, "")
	h.expect(hosts, 201, `"name":"Ann B","color":"#2a9d8f","status":"active","author":"ann"`)
	h.expect(hosts, 201, `"move":"up"`)
	h.expect(hosts, 201, "/league/bots/4#"+hosts.field("token"))
	// The host's leave covers the URL that the host gave, and no other.
	h.expect(h.as(hosts.field("token"), "PATCH /bots/4", `{"url":%q,"maxGames":3}`, url), 200, `"maxGames":3`)
	h.expect(h.as(hosts.field("token"), "PATCH /bots/4", `{"url":%q,"maxGames":4}`, bots.Bot("b", 9)), 403, "private")
	h.expect(h.as("", "GET /bots/4", ""), 200, `"maxGames":3`)

	h.expect(h.as(hostToken, "PATCH /league", `{"networks":["0.0.0.0/0"]}`), 400, "not a private range")
	h.expect(h.as(hostToken, "PATCH /league", `{"entry":"invite"}`), 400, "needs an invite code")
	h.expect(h.as(hostToken, "PATCH /league", `{"entry":"invite","inviteCode":"Cobra","networks":["127.0.0.0/8"]}`), 200, `"networks":["127.0.0.0/8"]`)
	h.expect(enter("", "Bo", url, ""), 403, "needs an invite code")
	h.expect(enter("", "Bo", url, "viper"), 403, "is wrong")
	h.expect(enter("", "ANN B", url, "cobra"), 409, "entered already")
	h.expect(enter("", "Ann \u200b B", url, "cobra"), 409, "entered already")
	h.expect(h.as(hosts.field("token"), "POST /games", `{"bots":[%q]}`, url), 403, "private")
	h.expect(enter("", "Simple", url, "cobra"), 409, "built-in")
	h.expect(enter("", " ", url, "cobra"), 400, "the name is empty")
	h.expect(enter("", "Bo", h.url+"/nothing", "cobra"), 400, "GET / answered with status 404")
	bots.Intercept(func(w http.ResponseWriter, _ *http.Request, _ bottest.Call) bool {
		fmt.Fprint(w, `{"move":"north"}`)
		return true
	})
	h.expect(enter("", "Bo", url, "cobra"), 400, "POST /move answered `{\\\"move\\\":\\\"north\\\"}`")
	bots.Intercept(nil)
	bo := enter("", "Bo", url, " cobra ")
	h.expect(h.as("", "GET /bots?limit=4", ""), 200, `"next":`+bo.field("id"))

	h.as(hostToken, "PATCH /league", `{"networks":[]}`)
	h.expect(h.as(bo.field("token"), "POST /bots/5/trial", ""), 200, "private network")
	h.expect(h.as(hostToken, "DELETE /bots/1", ""), 409, "is a yardstick")
	h.expect(h.as("", "GET /bots/99", ""), 404, "there is no bot 99")
	h.expect(h.as(hostToken, "DELETE /ladders/99", ""), 404, "there is no ladder 99")
}

func TestQueueingAGame(t *testing.T) {
	h, bots := startLeague(t), bottest.NewStable(t)
	release := bots.HoldAt(1)
	defer release()
	body := fmt.Sprintf(`{"bots":[%q,"simple"],"ruleset":"royale","width":9,"seed":7,"timeoutMs":5000}`, bots.Bot("a", 2))
	h.expect(h.as("", "POST /games", "%s", body), 403, "only the host")
	h.expect(h.as("", "POST /games", "%s", strings.Replace(body, "127.0.0.1", "localhost", 1)), 403, "only the host")
	queued := h.as(hostToken, "POST /games", "%s", body)
	h.expect(queued, 202, "/watch/"+queued.field("id"))
	game := "/games/" + queued.field("id")
	h.expect(h.awaitText("GET "+game, `"status":"running"`), 200, `"kind":"match","ruleset":"royale","map":"standard","width":9,"height":9`)
	h.expect(h.ask("GET", game+"/frames", ""), 200, `"Name":"Bot 1"`)
	h.expect(h.as("", "POST "+game+"/review", ""), 409, "still running")
	release()
	h.expect(h.as("", "GET "+game+"/record", ""), 200, `"seed":"7"`)
	h.expect(h.as("", "GET "+game, ""), 200, `"won":true}],"status":"finished"`)
	h.expect(h.as("", "GET /games", ""), 200, queued.field("id"))

	play := func(body string) string {
		return "GET /games/" + h.as(hostToken, "POST /games", "%s", body).field("id")
	}
	gone := httptest.NewServer(nil)
	gone.Close()
	down := play(fmt.Sprintf(`{"bots":["simple",%q]}`, gone.URL))
	h.expect(h.awaitText(down, `"failed"`), 200, `"error":"Bot 2 could not be reached (connection refused) at GET /"`)
	h.expect(h.as("", down+"/record", ""), 409, "could not be played")

	var turn struct{ Request json.RawMessage }
	_ = json.Unmarshal([]byte(h.as("", "GET "+game+"/turns/2", "").body), &turn)
	for position, want := range map[string]string{
		string(turn.Request):             `"ruleset":"royale","map":"standard","width":9,"height":9,"firstTurn":2`,
		`"turn: 40\n> > A .\n. B < <\n"`: `"width":4,"height":2,"firstTurn":40`,
	} {
		h.expect(h.awaitText(play(`{"bots":["random","expert:1ms"],"names":["Mine"],"position":`+position+`}`), `"finished"`), 200, want)
	}
	for body, want := range map[string]string{
		`{"bots":[]}`:                                       "expected array length >= 1",
		`{"bots":null}`:                                     "expected array",
		`{"bots":["simpel"]}`:                               `did you mean \"simple\"`,
		`{"bots":["expert:9s"]}`:                            "unknown bot",
		`{"bots":["ftp://x/y"]}`:                            "is not a bot's URL",
		`{"bots":["simple"],"ruleset":"royal"}`:             `did you mean \"royale\"`,
		`{"bots":["simple"],"map":"arcade_maze","width":7}`: "arcade_maze",
		`{"bots":["simple"],"width":65}`:                    "expected number <= 64",
		`{"bots":["simple"],"names":["a","b"]}`:             "2 names for 1 bots",
		`{"bots":["simple"],"position":"> A B <"}`:          "that is 2, not 1",
		`{"bots":["simple"],"position":{"turn":3}}`:         "position",
	} {
		h.expect(h.as("", "POST /games", "%s", body), 400, want)
	}
}
