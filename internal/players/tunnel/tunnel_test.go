package tunnel

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/fault"
)

// open returns both ends of a tunnel.
func open(t testing.TB) (*Conn, *websocket.Conn) {
	t.Helper()
	opened := make(chan *Conn)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			c := New(socket)
			opened <- c
			c.Run(func() {})
		}
	}))
	t.Cleanup(server.Close)
	far, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = far.CloseNow() })
	return <-opened, far
}

func TestABotThatBreaksTheProtocolIsDropped(t *testing.T) {
	for _, message := range []string{`hello`, `{"move":"up"}`, `{"id":1}`, `{"id":1,"shout":"` + strings.Repeat("a", MaxAnswerBytes) + `"}`} {
		c, far := open(t)
		if err := far.Write(t.Context(), websocket.MessageText, []byte(message)); err != nil {
			t.Fatal(err)
		}
		_, _, _ = far.Read(t.Context()) // its goodbye
		<-c.Done()
		client, _ := battlesnake.NewClient("bot", c)
		if _, err := client.Info(t.Context()); !errors.Is(err, ErrAway) {
			t.Errorf("after %.20s: %v", message, err)
		}
	}
}

func TestARelayAnswersOnlyForAKey(t *testing.T) {
	var near, elsewhere Registry
	if err := near.Relay(t.Context(), "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	defer near.Close()
	c, far := open(t)
	address := near.Add(c)
	go func() {
		_, _, _ = far.Read(t.Context())
		_ = far.Write(t.Context(), websocket.MessageText, []byte(`{"id":1,"color":"#123456"}`))
	}()
	for asked, want := range map[string]string{address + "X": "", address: "#123456"} {
		client, _ := battlesnake.NewClient(elsewhere.Reach(asked, new(http.Transport)))
		if info, err := client.Info(t.Context()); info.Color != want || fault.IsDown(err) != (want == "") {
			t.Errorf("%s: got %+v, %v", asked, info, err)
		}
	}
}
