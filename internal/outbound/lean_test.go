package outbound

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// rawServer answers each request with the same bytes, and counts its connections.
// Bytes that end in "|" are followed by closing the connection.
func rawServer(t *testing.T, answer string) (string, *atomic.Int32) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	var connections atomic.Int32
	serve := func(conn net.Conn) {
		defer conn.Close()
		defer context.AfterFunc(t.Context(), func() { _ = conn.Close() })()
		for in := bufio.NewReader(conn); ; {
			request, err := http.ReadRequest(in)
			if err != nil {
				return
			}
			body, _ := io.ReadAll(request.Body)
			text, closes := strings.CutSuffix(strings.ReplaceAll(answer, "ECHO", string(body)), "|")
			if _, _ = io.WriteString(conn, strings.ReplaceAll(text, "\n", "\r\n")); closes {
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
			connections.Add(1)
			go serve(conn)
		}
	}()
	return "http://" + listener.Addr().String(), &connections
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

func TestLeanSpeaksEveryKindOfHTTP(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\n"
	for name, c := range map[string]struct {
		answer      string
		connections int32
	}{
		"a length":             {ok + "Content-Length: 1\n\nECHO", 1},
		"chunks and a trailer": {ok + "Transfer-Encoding: chunked\n\n1\nECHO\n0\nA: b\n\n", 1},
		"an interim answer":    {"HTTP/1.1 100 Continue\n\n" + ok + "Content-Length: 1\n\nECHO", 1},
		"HTTP/1.0":             {"HTTP/1.0 200 OK\n\nECHO|", 3},
		"Connection: close":    {ok + "Connection: close\nContent-Length: 1\n\nECHO", 3},
		"closing unannounced":  {ok + "Content-Length: 1\n\nECHO|", 3},
		"bytes past the end":   {ok + "Content-Length: 1\n\nECHO" + ok + "Content-Length: 1\n\nX", 3},
	} {
		url, connections := rawServer(t, c.answer)
		lean, got := NewLean(Anywhere()), ""
		for i := range 3 {
			got += post(t.Context(), lean, url, fmt.Sprint(i))
		}
		if got != "012" || connections.Load() != c.connections {
			t.Errorf("%s: got %q over %d connections", name, got, connections.Load())
		}
	}
}

func TestLeanWritesTheSameBytesAsNetHTTP(t *testing.T) {
	var got, want strings.Builder
	for _, url := range []string{"http://[::1]:8000/a%2Fb/move?key=1", "http://bücher.example"} {
		request := func() *http.Request {
			r, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader("{}"))
			r.Header = http.Header{"Content-Type": {"application/json"}, "Idempotency-Key": nil}
			return r
		}
		conn := leanConn{out: bufio.NewWriter(&got)}
		if err := cmp.Or(conn.write(request()), request().Write(&want)); err != nil || got.String() != want.String() {
			t.Errorf("got\n%s\nwant\n%s", &got, &want)
		}
	}
}

func TestLeanGivesUpOnAnAnswerThatDoesNotEnd(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\n"
	for want, answer := range map[string]string{
		"over the limit of 64 KB": ok + strings.Repeat("A: b\n", 20_000),
		"0123456789":              ok + "Content-Length: 1000000000\n\n0123456789",
		"malformed":               "<html>\n",
	} {
		url, _ := rawServer(t, answer)
		if got := post(t.Context(), NewLean(Anywhere()), url, ""); !strings.Contains(got, want) {
			t.Errorf("got %.80q, want %q", got, want)
		}
	}
	for _, answer := range []string{"", ok, ok + "Content-Length: 2\n\n."} {
		url, _ := rawServer(t, answer)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		lean := NewLean(Anywhere())
		if got := post(ctx, lean, url, ""); ctx.Err() == nil || len(lean.idle) > 0 {
			t.Errorf("after %q: got %q", answer, got)
		}
		cancel()
	}
}

func TestASweepClosesOnlyStaleConnections(t *testing.T) {
	url, connections := rawServer(t, "HTTP/1.1 200 OK\nContent-Length: 0\n\n")
	lean := NewLean(Anywhere())
	defer lean.CloseIdleConnections()
	for range 2 {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		response, err := lean.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.ReadAll(response.Body)
		_ = response.Body.Close()
		lean.closeIdleFor(time.Hour)
	}
	if len(lean.idle) != 1 {
		t.Fatalf("%d hosts are kept after %d connections", len(lean.idle), connections.Load())
	}
	for _, idle := range lean.idle {
		idle[0].idleSince = time.Now().Add(-freshFor)
	}
	if lean.Sweep(); len(lean.idle) != 0 {
		t.Error("a stale connection is kept")
	}
}
