package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// journal is a log that a test can read.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// inPublic runs a test on synctest's clock, against a server that is behind a trusted proxy.
func inPublic(t *testing.T, config Config, test func(h host, log *journal)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		log := new(journal)
		origin, _ := visitor.ParseOrigin("https://coil.example")
		config.Origins, config.Proxies = visitor.Origins{origin}, visitor.Proxies{netip.MustParsePrefix("127.0.0.1/32")}
		config.HostToken, config.Log = hostToken, slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		config.Arena = arena.Terms{Side: 60, Places: 50}
		test(startOnPipes(t, config).from("192.0.2.1"), log)
	})
}

// startOnPipes is reached as coil.example, though nothing leaves the process.
func startOnPipes(t *testing.T, config Config) host {
	listener, coil := make(pipeListener), newServer(t, config)
	web := &http.Server{ReadHeaderTimeout: time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = "127.0.0.1:1"
		coil.ServeHTTP(w, r)
	})}
	go func() { _ = web.Serve(listener) }()
	t.Cleanup(func() { _ = web.Close() })
	return host{TB: t, coil: coil, url: "http://coil.example", client: &http.Client{Transport: &http.Transport{DialContext: listener.dial}}}
}

type forwarding struct {
	next    http.RoundTripper
	address string
}

func (f forwarding) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-Forwarded-For", cmp.Or(r.Header.Get("X-Forwarded-For"), f.address))
	return f.next.RoundTrip(r)
}

// from returns the same server, as a client at an address has it.
func (h host) from(address string) host {
	h.client = &http.Client{Transport: forwarding{h.client.Transport, address}}
	return h
}

// drain reads whatever comes, so that the player never falls behind.
func (s player) drain() {
	for err := error(nil); err == nil; {
		_, _, err = s.Read(s.host.Context())
	}
}

func TestAClassOfFortyPlaysBehindOneAddress(t *testing.T) {
	inPublic(t, Config{}, func(h host, log *journal) {
		var class sync.WaitGroup
		for range 40 {
			class.Go(func() {
				for range 100 {
					h.expect(h.ask("GET", "/static/icon.svg", "", "Accept-Encoding", "identity"), http.StatusOK, "")
				}
				h.ask("GET", "/r/MISTYPED", "")
				h.bring(wallGame)
				h.openRoom(`{"mode":"solo"}`)
				pupil := h.dial(h.openRoom(`{"settings":{"turnSeconds":60}}`).Code, "")
				go pupil.drain()
				for second := range 5 {
					if second%3 == 0 {
						pupil.send(`{"type":"chat","text":"hello"}`)
					}
					for range 10 {
						pupil.send(`{"type":"steer","dir":"left"}`)
						time.Sleep(100 * time.Millisecond)
					}
					h.expect(h.ask("GET", api.SnakePath+"/games", ""), http.StatusOK, "")
				}
			})
		}
		class.Wait()
		if h.coil.Players() != 40 || strings.Contains(log.String(), "a limit was met") {
			h.Errorf("%d are playing, or one met a limit", h.coil.Players())
		}
	})
}

func TestEachLimitFallsOnOneAddressAndPasses(t *testing.T) {
	for want, route := range map[string]string{
		"API calls":                     "GET /api/v1/game/HelloWorld",
		"new rooms":                     "POST " + liveapi.RoomsPath,
		"uploads":                       "POST " + api.SnakePath + "/imports",
		"requests for bots and reviews": "POST " + api.SnakePath + "/games/none/turns/0/ask",
	} {
		inPublic(t, Config{PeoplePerAddress: 1}, func(h host, log *journal) {
			method, path, _ := strings.Cut(route, " ")
			var got answer
			for range 26 {
				if got = h.ask(method, path, ""); got.status == http.StatusTooManyRequests {
					break
				}
			}
			h.expect(got, http.StatusTooManyRequests, "too many "+want+" from your network")
			if h.from("192.0.2.2").ask(method, path, "").status == got.status || h.ask(method, path, "", "Authorization", "Bearer "+hostToken).status == got.status {
				h.Errorf("%s: it fell on another address, or on the host", want)
			}
			wait, _ := time.ParseDuration(got.header.Get("Retry-After") + "s")
			if time.Sleep(wait); h.ask(method, path, "").status == got.status || !strings.Contains(log.String(), `"limit":"`+want+`"`) {
				h.Errorf("%s: it lasts beyond %v, or was not logged", want, wait)
			}
		})
	}
}

func TestAnAddressHasOnlySoManyPlayersLinesAndMessages(t *testing.T) {
	inPublic(t, Config{PeoplePerAddress: 1}, func(h host, _ *journal) {
		code := h.openRoom("").Code
		players := []player{h.dial(code, "A"), h.dial(code, "B"), h.dial(code, "C"), h.dial(code, "D")}
		fifth, _ := h.tryDial(code, "", nil)
		fifth.await(`"code":"limit","message":"Too many players from your network`)
		go fifth.drain()

		for _, p := range players {
			p.send(`{"type":"chat","text":"hello"}`)
			synctest.Wait()
		}
		players[3].await("too many chat lines from your network")
		for range 76 {
			players[0].send(`{"type":"steer","dir":"n"}`)
		}
		synctest.Wait() // a write returns before the server has counted it
		players[1].send(`{"type":"steer","dir":"n"}`)
		players[1].await("Too many messages from your network")
		players[1].drain()
		synctest.Wait()
		h.dial(code, "E")
	})
}

func TestAnAddressHasOnlySoManyBotsInPlay(t *testing.T) {
	inPublic(t, Config{PeoplePerAddress: 1}, func(h host, _ *journal) {
		const fast = `{"mode":"bots","settings":{"tickMs":20}}`
		ann := h.dial(h.openRoom(fast).Code, "Ann")
		synctest.Wait()
		bob := h.dial(h.openRoom(fast).Code, "Bob")
		bob.await("too many bots in play from your network")
		bob.await(`"name":"paused"`)

		ann.send(`{"type":"pause"}`)
		ann.await(`"name":"paused"`)
		bob.send(`{"type":"resume"}`)
		bob.await(`{"turn":1,`)
	})
}

func TestASmallFileCannotFillTheMemory(t *testing.T) {
	const start = `{"coil":1,"width":5,"height":5,"ruleset":"solo","solo":true,"wrap":true,"map":"standard","players":[{"id":"a","name":"Ann"}]}
{"snakes":[{"seat":0,"health":50,"body":[[1,0],[0,0]]}]}
`
	inPublic(t, Config{PeoplePerAddress: 1}, func(h host, _ *journal) {
		game := h.bring(start + strings.Repeat(`{"moves":"e"}`+"\n", 4000))
		request, _ := http.NewRequestWithContext(h.Context(), http.MethodGet, h.url+game+"/export", nil)
		stalled, err := h.client.Do(request)
		if err != nil {
			h.Fatal(err)
		}
		h.expect(h.ask("GET", game+"/turns/1", ""), http.StatusTooManyRequests, "too many games being sent")
		_ = stalled.Body.Close()
		synctest.Wait()
		h.expect(h.ask("GET", game+"/turns/1", ""), http.StatusOK, "")
	})
}

func TestRoomsCannotBeGuessedByAnyRoute(t *testing.T) {
	for _, route := range []string{"GET /r/%s/qr.png", "GET " + liveapi.RoomsPath + "/%s", "GET " + liveapi.RoomsPath + "/%s/socket", "GET /r/%s", "PUT " + liveapi.RoomsPath + "/%s"} {
		inPublic(t, Config{PeoplePerAddress: 1}, func(h host, _ *journal) {
			code := h.from("192.0.2.2").openRoom("").Code
			try := func(code string) answer {
				method, path, _ := strings.Cut(fmt.Sprintf(route, code), " ")
				return h.ask(method, path, "")
			}
			for range 10 {
				h.expect(h.ask("GET", liveapi.RoomsPath+"/"+code, ""), http.StatusOK, code)
			}
			for _, letter := range "BCDFG" {
				try("BBBBBBBBB" + string(letter))
			}
			h.expect(h.ask("GET", liveapi.RoomsPath+"/"+code, ""), http.StatusTooManyRequests, "too many wrong codes")
			if right, wrong := try(code), try("CCCCCCCCCC"); right.status != wrong.status || right.body != wrong.body {
				h.Errorf("%s still tells a right code from a wrong one: %d, %d", route, right.status, wrong.status)
			}
		})
	}
}

func TestAShortHostTokenCannotBeGuessed(t *testing.T) {
	inPublic(t, Config{PeoplePerAddress: 1}, func(h host, _ *journal) {
		for range 10 {
			h.expect(h.as(hostToken, "GET /house", ""), http.StatusOK, "")
		}
		for range 2 {
			h.as("guess", "GET /house", "")
			h.ask("GET", "/host?token=guess", "")
			h.ask("GET", "/metrics", "", "Cookie", identity.HostCookie+"=guess")
		}
		h.expect(h.as(hostToken, "GET /house", ""), http.StatusForbidden, "")
		h.expect(h.from("192.0.2.2").as(hostToken, "GET /house", ""), http.StatusOK, "")
	})
}

func TestNoListOrLogHasARoomsCodeOrASecret(t *testing.T) {
	inPublic(t, Config{}, func(h host, log *journal) {
		code := h.openRoom(`{"mode":"solo","settings":{"size":6}}`).Code
		ann := h.dial(code, "Ann")
		_, game, _ := strings.Cut(ann.await(`"game":"`), `"game":"`)
		game, _, _ = strings.Cut(game, `"`)
		h.ask("GET", "/r/"+code, "")
		h.ask("GET", h.coil.HostPath(), "")

		var shown strings.Builder
		for _, path := range []string{"/games", "/games/" + game + "/record", "/games/" + game + "/export", "/scores", "/house/people"} {
			got := h.as(hostToken, "GET "+path, "")
			h.expect(got, http.StatusOK, "")
			shown.WriteString(got.body)
		}
		h.expect(h.as(hostToken, "GET /rooms", ""), http.StatusNotFound, "")
		shown.WriteString(h.ask("GET", "/metrics", "", "Authorization", "Bearer "+hostToken).body + log.String())
		for _, secret := range []string{code, hostToken, strings.TrimPrefix(ann.cookie, identity.GuestCookie+"=")} {
			if strings.Contains(shown.String(), secret) {
				h.Errorf("%s is shown", secret)
			}
		}
		if !strings.Contains(shown.String(), `"route":"GET /r/{code}","status":200`) {
			h.Errorf("the log is %s", log)
		}
	})
}

func TestHeadersCookiesAndOtherSites(t *testing.T) {
	inPublic(t, Config{}, func(h host, _ *journal) {
		h.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		for path, want := range map[string][]string{
			"/":                      {"default-src 'none'", "require-trusted-types-for", "nosniff", "private, no-cache", "HttpOnly; Secure; SameSite=Lax"},
			h.coil.HostPath():        {"no-store", "HttpOnly; Secure; SameSite=Strict"},
			api.SnakePath + "/games": {"no-store", "nosniff"},
		} {
			for _, text := range want {
				if got := fmt.Sprint(h.ask("GET", path, "").header); !strings.Contains(got, text) {
					h.Errorf("%s lacks %s: %s", path, text, got)
				}
			}
		}
		const asHost = identity.HostCookie + "=" + hostToken
		for _, headers := range [][]string{{"Origin", "https://evil.example"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}} {
			h.expect(h.ask("PATCH", api.SnakePath+"/house", `{"chat":false}`, append(headers, "Cookie", asHost)...), http.StatusForbidden, "cross-origin")
		}
		h.expect(h.ask("PATCH", api.SnakePath+"/house", `{"chat":false}`, "Cookie", asHost, "Sec-Fetch-Site", "same-origin"), http.StatusOK, `"chat":false`)
		for _, path := range []string{"/", api.SnakePath + "/games", api.SnakePath + "/arena/socket"} {
			h.expect(h.ask("GET", path, "", "Host", "rebound.example"), http.StatusForbidden, "--public-url")
		}
		if link := h.openRoom("", "Host", "localhost").Link; !strings.HasPrefix(link, "https://coil.example/r/") {
			h.Errorf("an invitation from the server's own machine is %s", link)
		}
	})
}

func TestMetricsAreForTheHost(t *testing.T) {
	inPublic(t, Config{}, func(h host, _ *journal) {
		h.expect(h.ask("GET", "/metrics", ""), http.StatusForbidden, "for the host")
		h.dial(h.openRoom(`{"mode":"solo","settings":{"wrap":true}}`).Code, "Ann").await(`{"turn":3,`)
		synctest.Wait()
		got := h.ask("GET", "/metrics", "", "Authorization", "Bearer "+hostToken)
		for _, line := range []string{
			"coil_players 1", "coil_rooms 1", "coil_rounds 1", `coil_tick_lateness_seconds_bucket{le="0.001"} 3`,
			`coil_queue_depth{queue="saves"} 0`, `coil_requests_total{code="403"} 1`, "coil_panics_total 0",
		} {
			h.expect(got, http.StatusOK, "\n"+line+"\n")
		}
	})
}

func TestMetricsCountQueuedGames(t *testing.T) {
	h := startLeagueWith(t, 0)
	h.expect(h.as("", "POST /games", `{"bots":["simple","random"]}`), http.StatusAccepted, "")
	queued := h.as("", "GET /league", "").field("queued")
	h.expect(h.ask("GET", "/metrics", "", "Authorization", "Bearer "+hostToken), http.StatusOK, `coil_queue_depth{queue="league"} `+queued+"\n")
	if queued == "0" {
		t.Error("nothing is queued")
	}
}
