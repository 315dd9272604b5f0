package hostile

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

const (
	// memoryCap is for the server and this test together.
	memoryCap = 1 << 30
	atOnce    = 4
	// A long answer is read for so long, and then dropped.
	readFor  = 300 * time.Millisecond
	maxError = 8 << 10
	// patience is reached only by a test that is failing.
	patience  = time.Minute
	bystander = "192.0.2.1"
	api       = "/api/v1/snake"
)

type site struct {
	*testing.T
	url       string
	store     *store.Store
	player    *websocket.Conn
	heard     chan string
	replay    string
	attackers atomic.Int32
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) *site {
	games := must(store.OpenFolder(t.Context(), t.TempDir()))
	t.Cleanup(func() { _ = games.Close() })
	part := must(league.Open(t.Context(), games, league.Config{Jobs: 8}))
	t.Cleanup(part.Close)
	coil := must(server.New(server.Config{Store: games, League: part, Proxies: visitor.Proxies{netip.MustParsePrefix("127.0.0.1/32")}}))
	t.Cleanup(coil.Close)
	web := httptest.NewServer(coil)
	t.Cleanup(web.Close)

	s := &site{T: t, url: web.URL, store: games, heard: make(chan string, 1)}
	s.replay = api + "/games/" + s.create(bystander, "/imports", header(7, 2, "a")+`{"snakes":[`+snakes(2, 3)+"]}\n", "id") + "/record"
	s.player = s.join(bystander, s.create(bystander, "/rooms", `{"mode":"solo","settings":{"wrap":true,"size":48,"roundSeconds":0}}`, "code"), s.heard)
	return s
}

// capMemory ends the process when its heap passes the cap, as the system would.
func capMemory(t *testing.T) {
	before := debug.SetMemoryLimit(memoryCap * 3 / 4)
	var watching sync.WaitGroup
	watching.Go(func() {
		var peak uint64
		for heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}; t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
			metrics.Read(heap)
			if peak = max(peak, heap[0].Value.Uint64()); peak > memoryCap {
				panic("out of memory")
			}
		}
		t.Logf("the heap's peak was %d MB", peak>>20)
	})
	t.Cleanup(func() {
		watching.Wait()
		debug.SetMemoryLimit(before)
	})
}

// send returns the start of an answer.
func (s *site) send(from, route, body string) (int, string) {
	ctx, cancel := context.WithTimeout(s.Context(), patience)
	defer cancel()
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body)))
	request.Header.Set("X-Forwarded-For", from)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		// The server may hang up on a body that it has refused.
		if ctx.Err() != nil || body == "" {
			s.Errorf("%.80s: %.200v", route, err)
		}
		return 0, ""
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK && from != bystander {
		defer time.AfterFunc(readFor, cancel).Stop()
	}
	text, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, string(text)
}

func (s *site) create(from, path, body, field string) string {
	var answer map[string]any
	if status, text := s.send(from, "POST "+api+path, body); json.Unmarshal([]byte(text), &answer) != nil || status != http.StatusCreated {
		s.Fatalf("%s: got %d %s", path, status, text)
	}
	return answer[field].(string)
}

// join passes on the room's errors.
func (s *site) join(from, code string, errors chan<- string) *websocket.Conn {
	options := &websocket.DialOptions{HTTPHeader: http.Header{"X-Forwarded-For": {from}}}
	conn, _, err := websocket.Dial(s.Context(), s.url+api+"/rooms/"+code+"/socket", options) //nolint:bodyclose // Dial closes it
	if err != nil {
		s.Fatal(err)
	}
	conn.SetReadLimit(-1)
	s.Cleanup(func() { _ = conn.CloseNow() })
	go func() {
		for {
			_, message, err := conn.Read(s.Context())
			if err != nil {
				return
			}
			if errors != nil && strings.Contains(string(message), `"type":"error"`) {
				errors <- string(message)
			}
		}
	}()
	return conn
}

// newAttacker has used none of its allowance, so that every request is as costly as it can be.
func (s *site) newAttacker() string {
	n := s.attackers.Add(1)
	return fmt.Sprintf("198.18.%d.%d", n/256, n%256)
}

// attack sends a request several times at once. Meanwhile the bystander's room must answer, and their replay open.
func (s *site) attack(route, body string) {
	var attacking sync.WaitGroup
	defer attacking.Wait()
	from := s.newAttacker()
	for range atOnce {
		attacking.Go(func() {
			if status, text := s.send(from, route, body); status >= http.StatusInternalServerError || status >= http.StatusBadRequest && len(text) > maxError {
				s.Errorf("%.80s with %.40q got %d, with %d bytes: %.200s", route, body, status, len(text), text)
			}
		})
	}
	s.checkBystander(route)
}

func (s *site) checkBystander(during string) {
	time.Sleep(30 * time.Millisecond) // within a socket's limit on messages
	// Only the room itself knows that it has no such player.
	_ = s.player.Write(s.Context(), websocket.MessageText, []byte(`{"type":"remove","player":99}`))
	select {
	case <-s.heard:
	case <-time.After(patience):
		s.Fatalf("the bystander's room was silent during %.80s", during)
	}
	if status, text := s.send(bystander, "GET "+s.replay, ""); status != http.StatusOK {
		s.Errorf("the bystander's replay got %d %s during %.80s", status, text, during)
	}
}

func (s *site) attackGame(id string) {
	game := api + "/games/" + id
	for _, route := range []string{
		"GET /games/" + id + "/frames?limit=1000", "GET " + game + "/record", "GET " + game + "/export", "GET " + game + "/export?format=gif",
		"GET " + game + "/export?format=coil", "GET " + game + "/turns/4", "GET " + game + "/turns/4/test?accept=up", "POST " + game + "/review",
	} {
		s.attack(route, "")
	}
	s.attack("POST "+game+"/turns/4/ask", `{"bot":"expert"}`)

	from := s.newAttacker()
	if status, text := s.send(from, "POST "+game+"/turns/0/room", `{"rival":"simple","settings":{"turnSeconds":0,"tickMs":20}}`); status == http.StatusCreated {
		conn := s.join(from, regexp.MustCompile(`"code":"(\w+)"`).FindStringSubmatch(text)[1], nil)
		for range 100 {
			_ = conn.Write(s.Context(), websocket.MessageText, []byte(`{"type":"steer","dir":"left"}`))
			s.checkBystander("play from here")
		}
	}
}

func TestNoGuestHurtsAnother(t *testing.T) {
	capMemory(t)
	s, chance := start(t), rand.New(rand.NewPCG(16, 0))

	for _, file := range floods(chance) {
		s.attack("POST "+api+"/imports", file)
	}
	for _, request := range moveRequests() {
		for _, bot := range []string{"simple", "expert"} {
			s.attack("POST /bots/"+bot+"/move", request)
		}
	}
	for _, game := range costlyGames() {
		s.attackGame(s.create(s.newAttacker(), "/imports", packed(game), "id"))
	}
	for i, game := range absurdGames() {
		s.attack("POST "+api+"/imports", packed(game))
		old := &store.Game{Lines: []byte(game), Summary: store.Summary{ID: fmt.Sprint("old", i), Kind: store.Imported, EndedAt: time.Now()}}
		if err := s.store.Save(t.Context(), old); err != nil {
			t.Fatal(err)
		}
		s.attackGame(old.ID)
	}

	var description struct {
		Paths map[string]map[string]struct {
			RequestBody any
			Parameters  []struct{ Name, In string }
		}
	}
	if _, text := s.send(bystander, "GET /api/v1/openapi.json", ""); json.Unmarshal([]byte(text), &description) != nil || len(description.Paths) < 30 {
		t.Fatalf("the routes are %.200s", text)
	}
	parameter, long := regexp.MustCompile(`{\w+}`), strings.Repeat("x", 10_000)
	for _, path := range slices.Sorted(maps.Keys(description.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(description.Paths[path])) {
			op, route := description.Paths[path][method], strings.ToUpper(method)+" "
			var query strings.Builder
			query.WriteString("?")
			for _, p := range op.Parameters {
				query.WriteString(p.Name + "=" + long[:5000] + "&")
			}
			s.attack(route+parameter.ReplaceAllString(path, long)+query.String(), "")
			if op.RequestBody != nil {
				for _, body := range bodies(chance) {
					s.attack(route+parameter.ReplaceAllString(path, "1"), body)
				}
			}
		}
	}
}
