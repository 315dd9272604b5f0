package bottest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/battlesnake"
)

// Script is a bot without sockets, so that it runs on synctest's clock. It answers
// each turn after a delay, and notes what it was sent.
type Script struct {
	Answers []string // by turn; the last one repeats
	Delay   time.Duration
	UpAfter time.Time

	mu    sync.Mutex
	Heard []string
}

// RoundTrip implements http.RoundTripper.
func (s *Script) RoundTrip(r *http.Request) (*http.Response, error) {
	if time.Now().Before(s.UpAfter) {
		return nil, errors.New("refused")
	}
	w := httptest.NewRecorder()
	if r.Method == http.MethodGet {
		_, _ = io.WriteString(w, `{"color":"#abcdef"}`)
		return w.Result(), nil
	}
	var request battlesnake.Request
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.Heard = append(s.Heard, strings.TrimSpace(fmt.Sprint(r.URL.Path, " ", request.Turn, " ", request.You.Latency, " ", request.You.Shout)))
	s.mu.Unlock()
	if r.URL.Path == "/move" {
		select {
		case <-time.After(s.Delay):
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
		_, _ = io.WriteString(w, s.Answers[min(request.Turn, len(s.Answers)-1)])
	}
	return w.Result(), nil
}
