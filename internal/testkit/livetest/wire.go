package livetest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/socket"
)

// patience is reached only by a test that is failing.
const patience = 30 * time.Second

// Client is the far end of a real WebSocket, for tests of what connections share.
type Client struct {
	t    *testing.T
	conn *websocket.Conn
}

// Dial joins a game over loopback, and reads up to its snapshot.
func Dial(t *testing.T, join func(live.Socket) live.Presence) Client {
	t.Helper()
	ended := make(chan struct{})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := socket.Accept(w, r); err == nil {
			conn.Serve(join(conn), func() { close(ended) })
		}
	}))
	defer web.Close()
	conn, _, err := websocket.Dial(t.Context(), web.URL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = conn.CloseNow()
		<-ended
	})
	c := Client{t, conn}
	c.Await(`"type":"snapshot"`)
	return c
}

// Send writes a message.
func (c Client) Send(message string) {
	c.t.Helper()
	if err := c.conn.Write(c.t.Context(), websocket.MessageText, []byte(message)); err != nil {
		c.t.Fatal(err)
	}
}

// Await reads up to the first message that contains text.
func (c Client) Await(text string) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for {
		_, message, err := c.conn.Read(ctx)
		if err != nil {
			c.t.Fatalf("waiting for %s: %v", text, err)
		}
		if strings.Contains(string(message), text) {
			return
		}
	}
}

// Jam stops a game with its inbox full, until release is first called.
func Jam(inbox *live.Inbox) (release func()) {
	stopped := make(chan struct{})
	ctx, release := context.WithCancel(context.Background())
	inbox.Post(func() {
		close(stopped)
		<-ctx.Done()
	})
	<-stopped
	for range cap(inbox.Actions) - len(inbox.Actions) {
		inbox.Post(func() {})
	}
	return release
}

// CheckJam has one client talk into a jammed game. The bystander, who is in another, must be
// answered meanwhile, and the jammed game must then get every message, in order.
func CheckJam(inbox *live.Inbox, jammed, bystander Client) {
	release := Jam(inbox)
	defer release()
	names := []string{"One", "Two", "Three"}
	rename := func(name string) string { return `{"type":"profile","name":"` + name + `"}` }
	for _, name := range names {
		jammed.Send(rename(name))
		bystander.Send(rename("By" + name))
		bystander.Await(`"By` + name + `"`)
	}
	release()
	for _, name := range names {
		jammed.Await(`"` + name + `"`)
	}
}
