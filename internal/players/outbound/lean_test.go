package outbound

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const ok = "HTTP/1.1 200 OK\n"

// rawServer lets answer do as it likes with each request, until that returns false.
type rawServer struct {
	url                   string
	connections, requests atomic.Int32
}

func startRaw(t *testing.T, answer func(conn net.Conn, r *http.Request, body string) (goOn bool)) *rawServer {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	s := &rawServer{url: "http://" + listener.Addr().String()}
	serve := func(conn net.Conn) {
		defer conn.Close()
		defer context.AfterFunc(t.Context(), func() { _ = conn.Close() })()
		for in := bufio.NewReader(conn); ; {
			request, err := http.ReadRequest(in)
			if err != nil {
				return
			}
			body, _ := io.ReadAll(request.Body)
			if s.requests.Add(1); !answer(conn, request, string(body)) {
				return
			}
		}
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s.connections.Add(1)
			go serve(conn)
		}
	}()
	return s
}

func say(conn net.Conn, text, echo string) {
	_, _ = io.WriteString(conn, strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\r\n"), "ECHO", echo))
}

// saying answers each request with the same text. One that ends in "|" is followed by closing the connection.
func saying(text string) func(net.Conn, *http.Request, string) bool {
	text, closes := strings.CutSuffix(text, "|")
	return func(conn net.Conn, _ *http.Request, body string) bool {
		say(conn, text, body)
		return !closes
	}
}

func post(ctx context.Context, transport http.RoundTripper, url, text string) string {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(text))
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 10))
	if err != nil {
		return err.Error()
	}
	return string(body)
}

func TestLeanAndNetHTTPAgreeOnEveryKindOfServer(t *testing.T) {
	const plain = ok + "Content-Length: 1\n\nECHO"
	dropping := func(linger int) func(net.Conn, *http.Request, string) bool {
		return func(conn net.Conn, r *http.Request, body string) bool {
			_ = conn.(*net.TCPConn).SetLinger(linger)
			return body != "1" && saying(plain)(conn, r, body)
		}
	}
	for name, c := range map[string]struct {
		answer      func(net.Conn, *http.Request, string) bool
		want        string // with ! for an error
		connections int32
	}{
		"a length":             {saying(plain), "012", 1},
		"chunks and a trailer": {saying(ok + "Transfer-Encoding: chunked\n\n1\nECHO\n0\nA: b\n\n"), "012", 1},
		"an interim answer":    {saying("HTTP/1.1 100 Continue\n\n" + plain), "012", 1},
		"HTTP/1.0":             {saying("HTTP/1.0 200 OK\n\nECHO|"), "012", 3},
		"Connection: close":    {saying(ok + "Connection: close\nContent-Length: 1\n\nECHO|"), "012", 3},
		"closing unannounced":  {saying(plain + "|"), "012", 3},
		"bytes past the end":   {saying(plain + ok + "Content-Length: 1\n\nX"), "012", 3},
		"a cut body":           {saying(ok + "Content-Length: 2\n\nECHO|"), "!!!", 3},
		"no HTTP":              {saying("<html>\n"), "!!!", 3},
		"endless headers":      {saying(ok + strings.Repeat("A: b\n", 20_000)), "!!!", 3},
		"false gzip":           {saying(ok + "Content-Encoding: gzip\nConnection: close\nContent-Length: 1\n\nECHO|"), "!!!", 3},
		"dropping a request":   {dropping(-1), "0!2", 2},
		"resetting a request":  {dropping(0), "0!2", 2},
		"a 408 while idle": {func(conn net.Conn, _ *http.Request, body string) bool {
			say(conn, plain, body)
			time.Sleep(2 * unannouncedClose)
			say(conn, "HTTP/1.1 408 Request Timeout\nContent-Length: 1\n\nX", "")
			return true
		}, "012", 3},
		"gzip": {func(conn net.Conn, r *http.Request, body string) bool {
			var packed bytes.Buffer
			packer := gzip.NewWriter(&packed)
			_, _ = io.WriteString(packer, body)
			_ = packer.Close()
			say(conn, fmt.Sprintf("%sContent-Encoding: %s\nContent-Length: %d\n\nECHO", ok, r.Header.Get("Accept-Encoding"), packed.Len()), packed.String())
			return true
		}, "012", 1},
	} {
		for kind, transport := range map[string]http.RoundTripper{"Lean": NewLean(Anywhere()), "timed": NewTimed(Anywhere()), "net/http": Anywhere()} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				t.Parallel()
				var answering sync.Mutex
				s, got := startRaw(t, func(conn net.Conn, r *http.Request, body string) bool {
					answering.Lock()
					defer answering.Unlock()
					goOn := c.answer(conn, r, body)
					if !goOn {
						_ = conn.Close()
					}
					return goOn
				}), ""
				for i := range 3 {
					answer := post(t.Context(), transport, s.url, fmt.Sprint(i))
					got += map[bool]string{true: answer, false: "!"}[len(answer) == 1]
					// The server has its say, and net/http's reader hears it, before the next request.
					answering.Lock()
					time.Sleep(100 * time.Millisecond)
					answering.Unlock()
				}
				if got != c.want || s.requests.Load() != 3 || s.connections.Load() != c.connections {
					t.Errorf("got %q, from %d requests over %d connections", got, s.requests.Load(), s.connections.Load())
				}
			})
		}
	}
}

func TestLeanSendsWhatNetHTTPSends(t *testing.T) {
	seen := make(chan string, 2)
	s := startRaw(t, func(conn net.Conn, r *http.Request, body string) bool {
		seen <- fmt.Sprint(r.Method, r.Proto, r.Host, r.RequestURI, r.Header, body)
		return saying(ok+"Content-Length: 0\n\n")(conn, r, body)
	})
	for _, body := range []string{"{}", ""} {
		for _, transport := range []http.RoundTripper{NewLean(Anywhere()), Anywhere()} {
			post(t.Context(), transport, s.url+"/a%2Fb/move?key=1", body)
		}
		if got, want := <-seen, <-seen; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAServerThatSaysItWillCloseDoesSoFirst(t *testing.T) {
	ended := make(chan error, 1)
	s := startRaw(t, func(conn net.Conn, _ *http.Request, body string) bool {
		say(conn, ok+"Connection: close\nContent-Length: 1\n\nECHO", body)
		_, err := conn.Read(make([]byte, 1))
		ended <- err
		return false
	})
	post(t.Context(), NewLean(Anywhere()), s.url, "1")
	// This one never does. Closing in the usual way would give it EOF, and us a port in TIME_WAIT.
	if err := <-ended; canPeek && !errors.Is(err, syscall.ECONNRESET) {
		t.Errorf("the server got %v", err)
	}
}

func TestLeanGivesUpOnAnAnswerThatDoesNotEnd(t *testing.T) {
	endless := startRaw(t, saying(ok+"Content-Length: 1000000000\n\n0123456789"))
	if got := post(t.Context(), NewLean(Anywhere()), endless.url, ""); got != "0123456789" {
		t.Error(got)
	}
	for _, answer := range []string{"", ok, ok + "Content-Length: 2\n\n."} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		lean := NewLean(Anywhere())
		if got := post(ctx, lean, startRaw(t, saying(answer)).url, ""); ctx.Err() == nil || len(lean.hosts) > 0 {
			t.Errorf("after %q: got %q", answer, got)
		}
		cancel()
	}
}

func TestASweepClosesOnlyStaleConnections(t *testing.T) {
	s, lean := startRaw(t, saying(ok+"Content-Length: 0\n\n")), NewLean(Anywhere())
	post(t.Context(), lean, s.url, "1")
	lean.closeIdleFor(time.Hour)
	h := lean.hosts[strings.TrimPrefix(s.url, "http://")]
	if len(h.idle) != 1 {
		t.Fatalf("%d connections are kept", len(h.idle))
	}
	h.idle[0].idleSince, h.used = time.Now().Add(-freshFor), time.Now().Add(-hostMemory)
	if lean.Sweep(); len(lean.hosts) != 0 {
		t.Error("a stale connection is kept")
	}
}

func TestOnlyAFailureToConnectIsAShortage(t *testing.T) {
	failure := func(op string, errno syscall.Errno) error {
		return &net.OpError{Op: op, Err: os.NewSyscallError(op, errno)}
	}
	for _, errno := range shortages {
		if !IsShortage(failure("dial", errno)) || IsShortage(failure("read", errno)) {
			t.Error(errno)
		}
	}
	if err := failure("dial", refused); IsShortage(err) || !IsRefusal(err) {
		t.Error(err)
	}
}
