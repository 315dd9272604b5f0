package e2e

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/store"
)

// site is a Coil server on a network that can be cut.
type site struct {
	*httptest.Server
	t     testing.TB
	store *store.Store

	config server.Config

	mu      sync.Mutex
	coil    *server.Server
	down    bool
	sockets []net.Conn
}

func startSite(t testing.TB) *site {
	t.Helper()
	return startSiteOf(t, func(*server.Config) {})
}

// startSiteOf lets a test change a server's config, which has its store.
func startSiteOf(t testing.TB, change func(*server.Config)) *site {
	t.Helper()
	games, err := store.OpenFolder(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = games.Close() })
	config := server.Config{Store: games, HostToken: "secret"}
	change(&config)
	coil, err := server.New(config)
	if err != nil {
		t.Fatal(err)
	}
	s := &site{t: t, store: games, config: config, coil: coil}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		down, coil := s.down, s.coil
		s.mu.Unlock()
		if down {
			http.Error(w, "the network is down", http.StatusBadGateway)
			return
		}
		coil.ServeHTTP(w, r)
	}))
	s.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if state == http.StateHijacked {
			s.sockets = append(s.sockets, conn)
		}
	}
	s.Start()
	t.Cleanup(func() { s.Close(); s.coil.Close() })
	return s
}

// replace starts another server in the place of one that has been closed.
func (s *site) replace() {
	coil, err := server.New(s.config)
	if err != nil {
		s.t.Fatal(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.coil, s.down = coil, false
}

func (s *site) setDown(down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.down = down; down {
		for _, conn := range s.sockets {
			// As a network would cut it. Closing it would take it from under the server.
			_, _ = conn.(*net.TCPConn).CloseRead(), conn.(*net.TCPConn).CloseWrite()
		}
	}
}

// stepByStep makes a room's snakes move only when told to, with nothing to hit.
const stepByStep = `{"turnSeconds":60,"wrap":true,"size":48,"tickMs":50,"roundSeconds":0}`

// openRoom returns the link to a new room.
func (s *site) openRoom(mode, settings string) string {
	s.t.Helper()
	body := strings.NewReader(`{"mode":"` + mode + `","settings":` + settings + `}`)
	recorder := httptest.NewRecorder()
	s.Config.Handler.ServeHTTP(recorder, httptest.NewRequestWithContext(s.t.Context(), http.MethodPost, s.URL+"/api/v1/snake/rooms", body))
	var room struct{ Link string }
	if err := json.Unmarshal(recorder.Body.Bytes(), &room); err != nil || room.Link == "" {
		s.t.Fatal(recorder.Body)
	}
	return room.Link
}

type board struct {
	Turn   int
	Food   [][2]int
	Snakes []struct {
		Player, Score int
		Body          [][2]int
		Out           map[string]any
	}
}

// serverBoard asks the server for a room's board, as a newcomer.
func (s *site) serverBoard(link string) board {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	//nolint:bodyclose // Dial closes it
	conn, _, err := websocket.Dial(ctx, strings.Replace(link, "/r/", "/api/v1/snake/rooms/", 1)+"/socket", nil)
	if err != nil {
		s.t.Fatal(err)
	}
	defer conn.CloseNow()
	var snapshot struct{ Board board }
	if err := wsjson.Read(ctx, conn, &snapshot); err != nil {
		s.t.Fatal(err)
	}
	return snapshot.Board
}

// heading is a snake's direction, in quarter turns clockwise from north.
type heading int

func (h heading) turned(quarters int) heading { return (h + heading(quarters) + 4) % 4 }
func (h heading) letter() string              { return "nesw"[h : h+1] }
func (h heading) wasd() string                { return "wdsa"[h : h+1] }

func (h heading) arrow() string {
	return []string{kb.ArrowUp, kb.ArrowRight, kb.ArrowDown, kb.ArrowLeft}[h]
}

// heading reads which way a player's snake last moved. The player is a JavaScript expression.
func (p page) heading(player string) heading {
	p.Helper()
	p.await(`room?.board`)
	letter := eval[string](p, `(await import("/static/shared/model/direction.js")).headingOf(room.board.snakeOf(%s).body)`, player)
	return heading(strings.Index("nesw", letter))
}

// expectMove waits for a turn, and checks which way this page's snake went.
func (p page) expectMove(turn int, want heading) {
	p.Helper()
	p.await(`room.board.turn === %d`, turn)
	if got := p.heading("room.you"); got != want {
		p.Errorf("on turn %d the snake went %s, want %s", turn, got.letter(), want.letter())
	}
}

func (p page) say(text string) {
	p.Helper()
	p.click("#chat-input")
	p.press(text + kb.Enter)
}

// pair joins two desktops to a room, the owner first.
func pair(t testing.TB, link string) (owner, guest page) {
	t.Helper()
	owner = desktop(t, link)
	owner.awaitText("#seats", "1 of 16")
	guest = desktop(t, link)
	owner.awaitText("#seats", "2 of 16")
	guest.awaitText("#seats", "2 of 16")
	return owner, guest
}
