package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// script is a bot without sockets, so that it runs on synctest's clock. It answers
// each turn after a delay, and notes what it was sent.
type script struct {
	answers []string // by turn; the last one repeats
	delay   time.Duration
	upAfter time.Time

	mu    sync.Mutex
	heard []string
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	if time.Now().Before(s.upAfter) {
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
	s.heard = append(s.heard, strings.TrimSpace(fmt.Sprint(r.URL.Path, " ", request.Turn, " ", request.You.Latency, " ", request.You.Shout)))
	s.mu.Unlock()
	if r.URL.Path == "/move" {
		select {
		case <-time.After(s.delay):
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
		_, _ = io.WriteString(w, s.answers[min(request.Turn, len(s.answers)-1)])
	}
	return w.Result(), nil
}

func scripted(t *testing.T, picture string, scripts ...*script) *Game {
	t.Helper()
	var bots []*Bot
	for _, s := range scripts {
		b, err := Parse("bot.invalid", s)
		if err != nil {
			t.Fatal(err)
		}
		bots = append(bots, b)
	}
	board, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	g, err := Setup{Ruleset: rules.Standard(), Map: maps.Standard(), Timeout: 500 * time.Millisecond}.Resume(bots, 0, board, 0)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const twoCoiled = `
	. . . . .
	. . . . .
	. . . . .
	A . . . B
	A: length=3
	B: length=3`

func ignore(record.Frame) error { return nil }

func TestAFaultRepeatsTheLastMoveWhichIsUpAtFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &script{answers: []string{`{"move":"right","shout":"hi"}`, `{"move":"UP"}`}, delay: 30 * time.Millisecond}
		b := &script{answers: []string{`{"move":"left"}`}, delay: time.Hour}
		var faults [2]Faults
		last, err := scripted(t, twoCoiled, a, b).Play(t.Context(), func(f record.Frame) error {
			faults[0].Add(f.Seats[0].Fault)
			faults[1].Add(f.Seats[1].Fault)
			return nil
		})
		got := fmt.Sprint(last.Board.Snakes[0].Body[0], last.Board.Snakes[1].Body[0], last.Result(), faults, err)
		if want := "(4,3) (4,-1) {0 false} [3 faults (unknown move: 3) 4 faults (timeout: 4)] <nil>"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if want := []string{"/start 0 0", "/move 0 0", "/move 1 30 hi", "/move 2 30", "/move 3 30", "/end 4 30"}; !slices.Equal(a.heard, want) {
			t.Errorf("a heard %q", a.heard)
		}
		if got := b.heard[len(b.heard)-1]; got != "/end 4 500" {
			t.Errorf("b, which died, last heard %q", got)
		}
	})
}

func TestThePaceOfFourTurns(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		sequential            bool
		delay, duration, want time.Duration
	}{
		{want: 400 * ms},
		{sequential: true, want: 800 * ms},
		{delay: 10 * ms, want: 430 * ms},
		{duration: 250 * ms, want: 1000 * ms},
	} {
		synctest.Test(t, func(t *testing.T) {
			up := &script{answers: []string{`{"move":"up"}`}, delay: 100 * ms}
			g, began := scripted(t, twoCoiled, up, up), time.Now()
			g.Sequential, g.Delay, g.Duration = c.sequential, c.delay, c.duration
			if last, _ := g.Play(t.Context(), ignore); time.Since(began) != c.want || !last.Result().Draw {
				t.Errorf("%+v took %v", c, time.Since(began))
			}
		})
	}
}

func TestAnInterruptedTurnIsNotPlayedButBotsHearTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(150*time.Millisecond, cancel)
		a := &script{answers: []string{`{"move":"up"}`}, delay: 100 * time.Millisecond}
		last, err := scripted(t, ". .\n. .\n. .\nA .", a).Play(ctx, ignore)
		if last.Turn != 1 || !errors.Is(err, context.Canceled) || a.heard[len(a.heard)-1] != "/end 1 100" {
			t.Errorf("got turn %d, %v, %q", last.Turn, err, a.heard)
		}
	})
}

func TestGreetWaitsForABotThatIsStarting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, _ := Parse("bot.invalid", &script{upAfter: time.Now().Add(5 * time.Second)})
		if err := b.Greet(t.Context(), time.Second); !IsDown(err) {
			t.Errorf("after a second: %v", err)
		}
		if err := b.Greet(t.Context(), time.Minute); err != nil || b.Look.Color != "#abcdef" {
			t.Errorf("got %v, %+v", err, b.Player)
		}
	})
}
