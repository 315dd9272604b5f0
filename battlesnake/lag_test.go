package battlesnake

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/snake"
)

// thinker returns a function that asks one handler about a turn, and returns how long it took.
func thinker(t *testing.T) func(game string, turn, toldLatency int) int {
	handler := Handler(bot.Func(func(ctx context.Context, _ bot.Position) snake.Move {
		<-ctx.Done()
		return snake.North
	}), Info{})
	return func(game string, turn, toldLatency int) int {
		body := fmt.Sprintf(`{"game":{"id":%q,"timeout":500},"turn":%d,"board":{"width":3,"height":3},
			"you":{"id":"a","latency":"%d","body":[{"x":1,"y":1}]}}`, game, turn, toldLatency)
		began := time.Now()
		handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/move", strings.NewReader(body)))
		return int(time.Since(began).Milliseconds())
	}
}

func TestABotsTimeAllowsForTheNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		think := thinker(t)
		var got []int
		latency := 0
		for turn, network := range []int{160, 160, 160, 0, 0, 0} {
			got = append(got, think("g", turn, latency))
			think("another", turn, 0)
			latency = got[turn] + network
		}
		if diff := cmp.Diff([]int{200, 240, 240, 240, 250, 259}, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestWithNoMemoryAllLatencyIsTheNetworks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for latency, want := range map[int]int{0: 400, -5: 400, 150: 250, 460: 20, 500: 5, 90_000: 5} {
			if got := thinker(t)("g", 9, latency); got != want {
				t.Errorf("told %d ms, it took %d, want %d", latency, got, want)
			}
		}
	})
}

func TestAGuessAtTheLagIsNotRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		think := thinker(t)
		first := think("g", 40, 400)
		if second := think("g", 41, first); first != 50 || second != 400 {
			t.Errorf("it took %d ms and then %d", first, second)
		}
	})
}

func TestLagsForgetOldGames(t *testing.T) {
	l := newLags()
	for key := range uint64(5 * snakesKept) {
		l.keep(key, lastMove{})
	}
	if _, found := l.find(4 * snakesKept); !found || len(l.recent)+len(l.older) > 2*snakesKept {
		t.Errorf("a recent snake is kept: %v, among %d", found, len(l.recent)+len(l.older))
	}
}
