package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"path"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/server/api/liveapi"
)

type player struct {
	*websocket.Conn
	host   host
	cookie string // as the handshake set it
}

func (h host) tryDial(code, query string, header http.Header) (player, int) {
	options := &websocket.DialOptions{HTTPClient: h.client, HTTPHeader: header}
	//nolint:bodyclose // Dial closes it
	conn, response, err := websocket.Dial(h.Context(), h.url+path.Join(liveapi.RoomsPath, code, "socket")+"?"+query, options)
	if response == nil {
		h.Fatal(err)
		return player{}, 0
	}
	if err == nil {
		h.Cleanup(func() { _ = conn.CloseNow() })
	}
	cookie, _, _ := strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return player{Conn: conn, host: h, cookie: cookie}, response.StatusCode
}

func (h host) dial(code, name string) player {
	h.Helper()
	s, status := h.tryDial(code, "name="+name, nil)
	if status != http.StatusSwitchingProtocols {
		h.Fatalf("got %d", status)
	}
	s.await(`"type":"snapshot"`)
	return s
}

func (s player) send(message string) {
	s.host.Helper()
	if err := s.Write(s.host.Context(), websocket.MessageText, []byte(message)); err != nil {
		s.host.Fatal(err)
	}
}

// await reads up to the first message that contains text.
func (s player) await(text string) string {
	s.host.Helper()
	ctx, cancel := context.WithTimeout(s.host.Context(), time.Minute)
	defer cancel()
	for {
		_, message, err := s.Read(ctx)
		if err != nil {
			s.host.Fatalf("waiting for %s: %v", text, err)
		}
		if strings.Contains(string(message), text) {
			return string(message)
		}
	}
}

func (s player) awaitClose(status websocket.StatusCode, reason string) {
	s.host.Helper()
	_, _, err := s.Read(s.host.Context())
	if closed, _ := errors.AsType[websocket.CloseError](err); closed.Code != status || !strings.Contains(closed.Reason, reason) {
		s.host.Errorf("got %v, want %v with %q", err, status, reason)
	}
}

func TestAForeignOriginIsRefused(t *testing.T) {
	h := startHost(t, Config{})
	code := h.openRoom("").Code
	for origin, want := range map[string]int{
		h.url:                      http.StatusSwitchingProtocols,
		"http://elsewhere.example": http.StatusForbidden,
		"http://127.0.0.1:1":       http.StatusForbidden,
		"null":                     http.StatusForbidden,
	} {
		if _, got := h.tryDial(code, "", http.Header{"Origin": {origin}}); got != want {
			t.Errorf("origin %s got %d, want %d", origin, got, want)
		}
	}
}

func TestTheCookieGivesThePlayerBack(t *testing.T) {
	h := startHost(t, Config{})
	code := h.openRoom("").Code
	bob, ann := h.dial(code, "Bob"), h.dial(code, "Ann")
	_ = ann.CloseNow()
	bob.await(`"name":"Ann","color":1,"wins":0,"away":true`)

	again, _ := h.tryDial(code, "", http.Header{"Cookie": {ann.cookie}})
	if snapshot := again.await("snapshot"); !strings.Contains(snapshot, `"you":2`) || strings.Contains(snapshot, `"id":3`) {
		t.Errorf("got %s", snapshot)
	}
	bob.await(`"name":"Ann","color":1,"wins":0}`)
}

func TestAbuseCostsOnlyItsSender(t *testing.T) {
	h := startHost(t, Config{})
	code := h.openRoom("").Code
	bystander := h.dial(code, "Bob")

	garbler := h.dial(code, "Garbler")
	garbler.send("\xff{{")
	garbler.await("must be one JSON object")
	garbler.send(`{"type":"ping"}`)
	garbler.await("pong")

	windbag := h.dial(code, "Windbag")
	windbag.send(`{"type":"chat","text":"` + strings.Repeat("a", 50_000) + `"}`)
	windbag.await(`"code":"oversize"`)
	windbag.awaitClose(websocket.StatusPolicyViolation, "more than 4096 bytes")

	flooder := h.dial(code, "Flooder")
	for range 1000 {
		flooder.send(`{"type":"steer","dir":"n"}`)
	}
	flooder.await(`"code":"flood"`)
	flooder.awaitClose(websocket.StatusPolicyViolation, "more than 40 messages a second")

	bystander.send(`{"type":"chat","text":"still here"}`)
	bystander.await("still here")
}

func TestClosingTheServerSaysGoodbye(t *testing.T) {
	h := startHost(t, Config{})
	ann := h.dial(h.openRoom("").Code, "Ann")
	go h.coil.Close()
	ann.await(`"code":"closed"`)
	ann.awaitClose(websocket.StatusNormalClosure, "closed this room")
}

// pipeListener connects through net.Pipe, which has no buffer to hide a stall in.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }

func (pipeListener) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

func (l pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	l <- far
	return near, nil
}

func TestAStalledSocketHoldsUpNoTickAndIsLetGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := startOnPipes(t, Config{})
		h.url = "http://localhost"
		code := h.openRoom(`{"mode":"bots","settings":{"size":48,"tickMs":100,"wrap":true}}`).Code
		ann := h.dial(code, "Ann")
		h.dial(code, "Stalled")
		ann.await(`{"turn":1,`)
		began := time.Now()
		ann.await(`{"turn":6,`)
		if took := time.Since(began); took != 500*time.Millisecond {
			t.Errorf("five ticks took %v on the fake clock", took)
		}
		ann.send(`{"type":"stop"}`)
		if message := ann.await(`"away":true`); !strings.Contains(message, "Stalled") {
			t.Errorf("got %s", message)
		}
	})
}
