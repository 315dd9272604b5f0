package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("there is no network")
}

// FuzzRoutes sends requests as the host, whom no limit stops. None may panic, or upset the database.
func FuzzRoutes(f *testing.F) {
	games, err := store.OpenFolder(f.Context(), f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = games.Close() })
	part, err := league.Open(f.Context(), games, league.Config{})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(part.Close)
	errorLog := new(journal)
	log := slog.New(slog.NewTextHandler(errorLog, &slog.HandlerOptions{Level: slog.LevelError}))
	coil := newServer(f, Config{Store: games, League: part, HostToken: hostToken, Log: log, gate: players.Gate{Host: noNetwork{}, Guest: noNetwork{}}})
	send := func(route, header, body string) *httptest.ResponseRecorder {
		text := fmt.Sprintf("%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n%s\r\n\r\n%s", route, hostToken, len(body), header, body)
		w := httptest.NewRecorder()
		r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(text)))
		// The league would call a bot's URL for real.
		if err == nil && (r.Method == http.MethodGet || !strings.Contains(r.URL.Path, "snake/bots") && !strings.HasSuffix(r.URL.Path, "snake/games")) {
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			coil.ServeHTTP(w, r.WithContext(ctx))
		}
		return w
	}
	id := answer{body: send("POST "+api.SnakePath+"/imports", "Accept: */*", wallGame).Body.String()}.field("id")

	const api, game = " " + api.SnakePath, " " + api.SnakePath + "/games/GAME"
	for route, body := range map[string]string{
		"GET /join?code=bcdfg-hjkmn": "", "GET /r/BCDFGHJKMN/qr.png": "", "GET /host?token=x": "", "GET /games/GAME/frames?offset=1&limit=2": "",
		"GET" + api + "/games?mine=true&before=3&limit=5": "", "GET" + api + "/scores?settings=arena": "", "GET" + api + "/house/people?search=a&limit=3": "",
		"GET" + game + "/export?format=gif&from=0&to=1": "", "GET" + game + "/turns/1/test?seat=1&accept=up,left&refuse=down": "",
		"GET" + api + "/tournaments/1?shown=2": "", "GET" + api + "/bots/1/games?from=2&limit=3&ladder=1": "", "GET" + api + "/ladders/1/standings.csv": "",
		"POST" + api + "/imports?width=5&height=5&name=a": "> A . *",
		"PUT" + api + "/rooms/BCDFGHJKMN":                 `{"mode":"bots","settings":{"ruleset":"royale","size":9,"tickMs":50}}`,
		"POST" + game + "/turns/0/room?seat=1":            `{"rival":"simple","settings":{"wins":2}}`,
		"POST" + game + "/turns/0/ask":                    `{"bot":"http://bot.invalid:80/a?b"}`,
		"POST" + api + "/house/bans":                      `{"addresses":"2001:db8::/32"}`,
		"PATCH" + api + "/league":                         `{"entry":"invite","inviteCode":"abcd","networks":["10.0.0.0/8"]}`,
		"POST" + api + "/ladders":                         `{"name":"L","seats":2,"gamesPerHour":1,"rules":{"ruleset":"royale","map":"standard","width":7,"height":7,"timeoutMs":50},"yardsticks":["simple"]}`,
		"POST" + api + "/tournaments":                     `{"name":"T","format":"elimination","bestOf":3,"deadline":"2099-01-01T00:00:00Z"}`,
	} {
		f.Add(route, "Cookie: "+annsCookie, body)
	}
	f.Add("POST"+api+"/ladders", "Accept: */*", `{"yardsticks":[`+strings.Repeat("1,", 100_000)+`1]}`)
	f.Fuzz(func(t *testing.T, route, header, body string) {
		defer memtest.Watch(t, map[bool]int{true: 200 << 20}[strings.Contains(route, "imports")], len(route+header+body))() // a text board may ask for a million repeats
		before := len(errorLog.String())
		got := send(strings.Replace(route, "GAME", id, 1), header, body)
		if logged := errorLog.String()[before:]; got.Code == http.StatusInternalServerError || logged != "" {
			t.Errorf("got %d %s, and the log has %s", got.Code, got.Body, logged)
		}
	})
}
