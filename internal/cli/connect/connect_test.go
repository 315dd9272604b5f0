package connect

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/players/tunnel"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestAnyLinkNamesItsServer(t *testing.T) {
	for link, want := range map[string]Target{
		"club.example":                              {origin: "https://club.example"},
		"192.168.1.5:8080/league":                   {origin: "http://192.168.1.5:8080"},
		"https://Club.example/r/K7MQ4DXW3B/?tv":     {origin: "https://club.example", room: "K7MQ4DXW3B"},
		"https://club.example/league/bots/7#SECRET": {origin: "https://club.example", entry: entry{7, "SECRET"}},
		"bot.py": {},
	} {
		if got, err := ParseTarget(link); got != want || (err == nil) != (want.origin != "") {
			t.Errorf("%q: got %+v, %v", link, got, err)
		}
	}
}

// instant answers at once, so that what is timed is the way there and back.
var instant = bot.Func(func(context.Context, bot.Position) snake.Move { return snake.North })

// BenchmarkMove times moves through a tunnel and a client, in turn with the same moves asked directly.
func BenchmarkMove(b *testing.B) {
	opened := make(chan *tunnel.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			c := tunnel.New(socket)
			opened <- c
			c.Run(func() {})
		}
	}))
	defer server.Close()
	served := httptest.NewServer(battlesnake.Handler(instant, battlesnake.Info{}))
	defer served.Close()
	direct, _ := battlesnake.NewClient(served.URL, nil)
	client := Client{Target: Target{origin: server.URL, room: "any"}, Bot: Served{direct}, Out: io.Discard, Log: io.Discard}
	go client.Run(b.Context()) //nolint:errcheck // it ends with the benchmark
	through, _ := battlesnake.NewClient("bot", <-opened)

	g := game.New(game.WithSize(11, 11), game.WithRuleset(rules.Standard()), game.WithPlayers("a", "b", "c", "d")).Start()
	request := battlesnake.NewRequest(bot.View(g, 0))
	var times [2][]time.Duration
	for b.Loop() {
		for i, asked := range []*battlesnake.Client{direct, through} {
			began := time.Now()
			if _, err := asked.Move(b.Context(), request); err != nil {
				b.Fatal(err)
			}
			times[i] = append(times[i], time.Since(began))
		}
	}
	median := func(i int) float64 { slices.Sort(times[i]); return float64(times[i][len(times[i])/2].Microseconds()) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(0), "direct-µs")
	b.ReportMetric(median(1)-median(0), "added-µs")
}
