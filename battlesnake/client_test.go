package battlesnake

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

const patient = 60_000 // milliseconds that only a failing test waits

func clientOf(t *testing.T, suffix string, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := NewClient(strings.TrimPrefix(server.URL, "http://")+suffix, server.Client().Transport)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func TestRoutesAreJoinedToThePathAndKeepTheQuery(t *testing.T) {
	for suffix, want := range map[string]string{
		"":                "/ /start /move /end",
		"/":               "/ /start /move /end",
		"/a%2Fb?key=x://": "/a%2Fb?key=x:// /a%2Fb/start?key=x:// /a%2Fb/move?key=x:// /a%2Fb/end?key=x://",
		"/snake/":         "/snake/ /snake/start /snake/move /snake/end",
	} {
		seen := make(chan string, 4)
		c := clientOf(t, suffix, func(w http.ResponseWriter, r *http.Request) {
			seen <- r.RequestURI
			answering(http.StatusOK, `{"move":"up"}`)(w, r)
		})
		request := Request{Game: Game{Timeout: patient}}
		_, infoErr := c.Info(t.Context())
		startErr := c.Start(t.Context(), request)
		_, moveErr := c.Move(t.Context(), request)
		if err := errors.Join(infoErr, startErr, moveErr, c.End(t.Context(), request)); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join([]string{<-seen, <-seen, <-seen, <-seen}, " "); got != want {
			t.Errorf("%q: got %s", suffix, got)
		}
	}
}

func TestFaultsSayWhatCameBackAndWhatWasExpected(t *testing.T) {
	for _, c := range []struct {
		handler http.HandlerFunc
		kind    FaultKind
		message string
	}{
		{answering(500, "oops\n"), BadStatus, "answered with status 500 and `oops`; expected status 200"},
		{answering(201, `{"move":"up"}`), BadStatus, "status 201"},
		{answering(200, "<html>\x1b[2J"), BadBody, `answered "<html>\x1b[2J"; expected JSON`},
		{answering(200, ""), BadBody, "an empty body"},
		{answering(200, `{"move":"up"} and more`), BadBody, "and more"},
		{answering(200, `{"move":"UP"}`), UnknownMove, "answered `{\"move\":\"UP\"}`; expected \"move\" to be \"up\""},
		{answering(200, `{"move":"up","shout":5}`), BadBody, `expected "shout" to be a string`},
		{answering(200, `{}`), UnknownMove, "`{}`"},
		{answering(200, `{"move":"up"}`+strings.Repeat(" ", 64<<10)), TooLarge, "limit of 64 KB"},
		{func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, Unreachable, ""},
		{hang, Timeout, "timed out with no answer; expected a whole answer within 20 ms"},
		{func(w http.ResponseWriter, r *http.Request) {
			answering(200, `{"move":`)(w, r)
			w.(http.Flusher).Flush()
			hang(w, r)
		}, Timeout, "expected a whole answer within 20 ms"},
	} {
		timeout := map[bool]int{true: 20, false: patient}[c.kind == Timeout]
		_, err := clientOf(t, "", c.handler).Move(t.Context(), Request{Game: Game{Timeout: timeout}})
		if fault, ok := errors.AsType[*Fault](err); !ok || fault.Kind != c.kind || !strings.Contains(fault.Message, c.message) {
			t.Errorf("got %#v, want %s with %q", err, c.kind, c.message)
		}
	}
}

func TestAnEndlessAnswerIsNotRead(t *testing.T) {
	var sent atomic.Int64
	done := make(chan struct{})
	c := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
		defer close(done)
		for chunk := make([]byte, 1<<16); sent.Load() < 100<<20; sent.Add(int64(len(chunk))) {
			if _, err := w.Write(chunk); err != nil {
				return
			}
		}
	})
	_, err := c.Move(t.Context(), Request{Game: Game{Timeout: patient}})
	<-done
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Kind != TooLarge || sent.Load() > 50<<20 {
		t.Errorf("got %v after %d bytes", err, sent.Load())
	}
}

func TestRedirectsAreFollowedAndAPasswordIsSent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); r.URL.Path == "/move" || password != "secret" || r.ContentLength <= 0 {
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
			return
		}
		answering(http.StatusOK, `{"move":"up"}`)(w, r)
	}))
	defer server.Close()
	c, _ := NewClient(strings.Replace(server.URL, "//", "//me:secret@", 1), server.Client().Transport)
	if answer, err := c.Move(t.Context(), Request{Game: Game{Timeout: patient}}); answer.Move != "up" || strings.Contains(c.URL(), "secret") {
		t.Errorf("got %v, %v from %s", answer, err, c.URL())
	}
}

func TestAShoutIsCutTo256Characters(t *testing.T) {
	c := clientOf(t, "", answering(200, `{"move":"left","shout":"`+strings.Repeat("é", 300)+`"}`))
	answer, err := c.Move(t.Context(), Request{Game: Game{Timeout: patient}})
	if err != nil || answer != (Answer{"left", strings.Repeat("é", 256)}) {
		t.Errorf("got %v, %v", answer, err)
	}
}

func TestCancellingIsNoFault(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := clientOf(t, "", func(w http.ResponseWriter, r *http.Request) { cancel(); hang(w, r) })
	_, err := c.Move(ctx, Request{Game: Game{Timeout: patient}})
	if _, isFault := errors.AsType[*Fault](err); isFault || !errors.Is(err, context.Canceled) {
		t.Errorf("got %#v", err)
	}
}

func TestWhatIsNoURLIsRefused(t *testing.T) {
	for _, address := range []string{"", ":8000", "ftp://example.com", "http://", "localhost:port"} {
		if _, err := NewClient(address, nil); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}
