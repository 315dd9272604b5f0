package room

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/live"
)

// fakeBots answers for the host's bots, on synctest's clock. A bot's URL says how it
// behaves, as in bot.invalid?move=down&delay=1s.
type fakeBots struct {
	mu       sync.Mutex
	heard    []string
	requests map[string]battlesnake.Request // by name and turn
}

func (b *fakeBots) RoundTrip(r *http.Request) (*http.Response, error) {
	w, query := httptest.NewRecorder(), r.URL.Query()
	if r.Method == http.MethodPost {
		var request battlesnake.Request
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			return nil, err
		}
		b.mu.Lock()
		b.requests[fmt.Sprint(request.You.Name, " ", request.Turn)] = request
		b.heard = append(b.heard, fmt.Sprint(r.URL.Path, " ", request.Turn, " ", request.You.Name, " ", request.Game.Timeout))
		b.mu.Unlock()
	}
	if delay, _ := time.ParseDuration(query.Get("delay")); r.URL.Path == "/move" {
		select {
		case <-time.After(delay):
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
	}
	if query.Has("html") {
		_, _ = io.WriteString(w, "<html>")
	}
	fmt.Fprintf(w, `{"move":%q}`, query.Get("move"))
	return w.Result(), nil
}

func (b *fakeBots) takeHeard() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	heard := b.heard
	b.heard = nil
	return heard
}

// againstURL leaves the host at the start of a countdown, on openField with one bot.
func (t *table) againstURL(query string) *person {
	ann := t.joinAs(live.Guest{Token: "Ann", Name: "Ann", Host: true})
	ann.send(`{"type":"bot","bot":"bot.invalid?%s","name":"Mine"}`, query)
	ann.send(`{"type":"start"}`)
	t.bots.takeHeard()
	t.stage(openField, 0)
	return ann
}

func TestABotByURLPlaysARoundFromStartToEnd(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann := t.againstURL("move=down&delay=90ms")
		t.wait(countdownLength + testTick)
		ann.send(`{"type":"stop"}`)
		t.check("the bot", ann.Players[1], wirePlayer{ID: 2, Name: "Mine", Color: 1, Bot: "url"})
		t.check("its path, and faults", []any{ann.path(1), ann.faults}, []any{"ss", []string(nil)})
		t.check("what it heard", t.bots.takeHeard(),
			[]string{"/start 0 Mine 100", "/move 0 Mine 100", "/move 1 Mine 100", "/move 2 Mine 100", "/end 2 Mine 100"})
	})
}

func TestASlowBotRepeatsItsMoveAndItsAuthorIsToldOnce(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, bob := t.againstURL("move=down&delay=300ms"), t.join("Bob")
		t.wait(countdownLength + 9*testTick)
		ann.send(`{"type":"stop"}`)
		t.check("its path", ann.path(1), strings.Repeat("e", 10))
		if len(ann.faults) != 2 || !strings.Contains(ann.faults[0], "within 100 ms") || len(bob.faults) > 0 {
			t.Fatalf("Ann heard %q, and Bob %q", ann.faults, bob.faults)
		}
		t.check("the count", ann.faults[1], "Mine had 10 faults (timeout: 10) in round 1.")
	})
}

func TestATurnBasedRoundGivesABotItsTimeoutAndNoMore(t *testing.T) {
	for delay, want := range map[string]string{"450ms": "sss", "1h": "eee"} {
		inRoom(t, Friends, `{"wrap":true,"turnSeconds":30}`, func(t *table) {
			ann := t.againstURL("move=down&delay=" + delay)
			ann.steer("e")
			t.wait(countdownLength)
			ann.steer("e", "e", "e")
			t.wait(time.Second)
			t.check("its path after a second", ann.path(1), want)
		})
	}
}

func TestWhatIsNoBattlesnakeGetsNoSeat(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann := t.joinAs(live.Guest{Token: "Ann", Host: true})
		for address, want := range map[string]string{"bot.invalid?html": "answered `<html>", "ftp://bot.invalid": "not a bot's URL"} {
			ann.send(`{"type":"bot","bot":%q}`, address)
			ann.checkError(want)
		}
		t.check("seated bots", slices.ContainsFunc(ann.Players, func(p wirePlayer) bool { return p.Bot != "" }), false)
	})
}
