package socket

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/coil-arena/coil/internal/live"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type inbox chan string

func (in inbox) Receive(message []byte) { in <- string(message) }
func (inbox) Pending() bool             { return false }
func (inbox) Flush()                    {}
func (in inbox) Disconnect()            { close(in) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve takes one connection.
func serve(t *testing.T, start func(*httptest.Server)) (*httptest.Server, <-chan *Conn, inbox) {
	conns, received := make(chan *Conn, 1), make(inbox, 10)
	web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := Accept(w, r); err == nil {
			conns <- conn
			conn.Serve(received, func() {})
		}
	}))
	start(web)
	t.Cleanup(web.Close)
	return web, conns, received
}

// connected runs a test on TCP, which is written to directly, and on TLS, which goes by the backlog.
func connected(t *testing.T, test func(t *testing.T, ours *Conn, theirs *websocket.Conn, received inbox)) {
	for name, start := range map[string]func(*httptest.Server){"tcp": (*httptest.Server).Start, "tls": (*httptest.Server).StartTLS} {
		t.Run(name, func(t *testing.T) {
			web, conns, received := serve(t, start)
			//nolint:bodyclose // Dial closes it
			theirs, _, err := websocket.Dial(t.Context(), web.URL, &websocket.DialOptions{HTTPClient: web.Client()})
			must(t, err)
			defer theirs.CloseNow()
			theirs.SetReadLimit(-1)
			test(t, <-conns, theirs, received)
		})
	}
}

func TestMessagesOfEveryLengthArriveWhole(t *testing.T) {
	connected(t, func(t *testing.T, ours *Conn, theirs *websocket.Conn, received inbox) {
		for _, length := range []int{0, 1, 63, 64, 65, 125, 126, 127, live.MaxMessageBytes, 65_535, 65_536, 200_000} {
			message := []byte(strings.Repeat("0123456789", length/10+1)[:length])
			ours.Send(message)
			if kind, got, err := theirs.Read(t.Context()); kind != websocket.MessageText || !bytes.Equal(got, message) {
				t.Fatalf("%d bytes arrived as %d (%v)", length, len(got), err)
			}
			if length > live.MaxMessageBytes {
				continue
			}
			must(t, theirs.Write(t.Context(), websocket.MessageText, message))
			if got := <-received; got != string(message) {
				t.Fatalf("%d bytes were received as %d", length, len(got))
			}
		}
	})
}

func TestAClientThatFallsBehindHoldsNobodyUpAndMissesNothingBeforeItsGoodbye(t *testing.T) {
	connected(t, func(t *testing.T, ours *Conn, theirs *websocket.Conn, _ inbox) {
		padding, sent := strings.Repeat(" ", 3001), 0
		for ours.Send([]byte(strconv.Itoa(sent) + padding)) {
			sent++
		}
		ours.Close(live.Slow)
		for i := range sent {
			if _, got, err := theirs.Read(t.Context()); string(got) != strconv.Itoa(i)+padding {
				t.Fatalf("message %d of %d is %.9q (%v)", i, sent, got, err)
			}
		}
		_, bye, _ := theirs.Read(t.Context())
		_, _, err := theirs.Read(t.Context())
		if !bytes.Contains(bye, []byte(`"slow"`)) || websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
			t.Errorf("got %s, and then %v", bye, err)
		}
	})
}

func TestAClientsCloseIsAnsweredAndEndsItsSession(t *testing.T) {
	connected(t, func(t *testing.T, _ *Conn, theirs *websocket.Conn, received inbox) {
		must(t, theirs.Close(websocket.StatusNormalClosure, ""))
		if message, open := <-received; open {
			t.Errorf("got %q", message)
		}
	})
}

const maskedHello = "\x81\x85\x00\x00\x00\x00hello"

// shakeHandsHastily sends a message before the handshake has been answered.
func shakeHandsHastily(t *testing.T) (net.Conn, inbox) {
	web, _, received := serve(t, (*httptest.Server).Start)
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", web.Listener.Addr().String())
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"+maskedHello)
	status, err := bufio.NewReader(conn).ReadString('\n')
	if got := <-received; got != "hello" {
		t.Errorf("got %q after %q (%v)", got, status, err)
	}
	return conn, received
}

func TestAClientThatStopsInMidMessageHoldsUpNoOtherAndLosesNothing(t *testing.T) {
	const ping, firstFragment, lastFragment = "\x89\x80\x00\x00\x00\x00", "\x01\x82\x00\x00\x00\x00he", "\x80\x83\x00\x00\x00\x00llo"
	other, otherReceived := shakeHandsHastily(t)
	for _, parts := range [][2]string{
		{maskedHello[:1], maskedHello[1:]},
		{maskedHello[:8], maskedHello[8:]},
		{ping, maskedHello},
		{firstFragment, lastFragment},
	} {
		conn, received := shakeHandsHastily(t)
		fmt.Fprint(conn, parts[0])
		fmt.Fprint(other, maskedHello+maskedHello)
		meanwhile := <-otherReceived + <-otherReceived
		fmt.Fprint(conn, parts[1])
		if got := <-received; got != "hello" || meanwhile != "hellohello" {
			t.Errorf("%q came as %q, and the other's as %q", parts, got, meanwhile)
		}
	}
}

func TestAConnectionThatHasGoneQuietStillHearsAndCloses(t *testing.T) {
	for _, end := range []func(*Conn, *websocket.Conn){
		func(ours *Conn, _ *websocket.Conn) { ours.Close(live.Goodbye{}) },
		func(_ *Conn, theirs *websocket.Conn) { _ = theirs.CloseNow() },
	} {
		connected(t, func(t *testing.T, ours *Conn, theirs *websocket.Conn, received inbox) {
			for i := range messageBurst / 2 {
				must(t, theirs.Write(t.Context(), websocket.MessageText, []byte(strconv.Itoa(i))))
				if got := <-received; got != strconv.Itoa(i) {
					t.Fatalf("message %d is %q", i, got)
				}
			}
			end(ours, theirs)
			if message, open := <-received; open {
				t.Errorf("got %q", message)
			}
		})
	}
}
