package outbound

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestLatencyEndsWhenTheAnswerArrivesAndNotWhenItIsRead(t *testing.T) {
	const thinking = 20 * time.Millisecond
	proceed, sent := make(chan struct{}), make(chan time.Time)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "2")
		_ = http.NewResponseController(w).Flush()
		<-proceed
		time.Sleep(thinking)
		_, _ = io.WriteString(w, "{}")
		_ = http.NewResponseController(w).Flush()
		sent <- time.Now()
	}))
	defer server.Close()
	lean := NewTimed(Anywhere())
	defer lean.CloseIdleConnections()

	timing := lean.Stopwatch()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	response, err := timing.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	close(proceed)
	<-sent
	time.Sleep(10 * thinking) // we are busy
	read := time.Now()
	body, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	if took := timing.Or(time.Hour); err != nil || string(body) != "{}" || took < thinking || !timing.began.Add(took).Before(read) {
		t.Errorf("got %q and %v after %v", body, err, took)
	}
	if timing.Reset(); timing.Or(time.Hour) != time.Hour {
		t.Error("an exchange that was not timed has a latency")
	}
}
