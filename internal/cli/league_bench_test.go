package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/bottest"
	"github.com/coil-arena/coil/internal/pgtest"
)

// slowLadder enters bots that take some time over each move, and returns the URL of one.
func slowLadder(h hostOf, delay time.Duration, lastTurns ...int) string {
	bots := bottest.NewStable(h)
	h.setLadder(false)
	for i, lastTurn := range lastTurns {
		h.ask("POST", "/bots", `{"name":"bot%d","url":%q,"maxGames":100}`, i, bots.Bot(fmt.Sprint(i), lastTurn))
	}
	bots.Intercept(func(_ http.ResponseWriter, _ *http.Request, call bottest.Call) bool {
		if call.Route == "move" {
			time.Sleep(delay)
		}
		return false
	})
	return bots.Bot("bare", -1)
}

// BenchmarkWorkers counts a ladder's games with one worker and then with four, each a process
// that plays eight at a time.
func BenchmarkWorkers(b *testing.B) {
	const stretch = 20 * time.Second
	database := []string{"COIL_DATABASE=" + pgtest.URL(b)}
	_, link := spawnServe(b, append(database, "COIL_JOBS=0")...)
	h := hostOf{b, link}
	slowLadder(h, 20*time.Millisecond, 49, 49)
	h.setLadder(true)
	games := map[int]int{}
	for b.Loop() {
		for _, count := range []int{1, 4} {
			var workers []*process
			for range count {
				workers = append(workers, spawn(b, database, "worker", "--jobs", "8"))
			}
			time.Sleep(3 * time.Second)
			before := h.ask("GET", "/ladders/1", "").Games
			time.Sleep(stretch)
			games[count] += h.ask("GET", "/ladders/1", "").Games - before
			for _, w := range workers {
				_ = w.Process.Signal(syscall.SIGTERM)
				_ = w.Wait()
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(games[1])/stretch.Seconds()/float64(b.N), "games/s-one")
	b.ReportMetric(float64(games[4])/stretch.Seconds()/float64(b.N), "games/s-four")
	b.ReportMetric(float64(games[4])/float64(games[1]), "ratio")
}

const crowdGames, crowdStretch = 500, 20 * time.Second

// BenchmarkCrowdedLadder has a server keep 500 rated duels going against bots that take 100 ms,
// and then a bare client send the same bots as many requests. Both are processes of their own.
func BenchmarkCrowdedLadder(b *testing.B) {
	_, link := spawnServe(b, "COIL_DATA="+b.TempDir(), fmt.Sprint("COIL_JOBS=", crowdGames))
	h := hostOf{b, link}
	url := slowLadder(h, 100*time.Millisecond, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95)
	var coil, bare, running []int
	seen := map[string]bool{}
	for b.Loop() {
		h.setLadder(true)
		h.await("/league", func(r reply) bool { return r.Running >= crowdGames*99/100 })
		for end := time.Now().Add(crowdStretch); time.Now().Before(end); time.Sleep(time.Second) {
			running = append(running, h.ask("GET", "/league", "").Running)
		}
		// Games that end after this have had a lighter load, and are left out.
		underLoad := h.ladderGames()
		h.setLadder(false)
		h.drain()
		for _, id := range underLoad {
			if !seen[id] {
				coil = append(coil, h.latencies(id)...)
			}
		}
		for _, id := range h.ladderGames() {
			seen[id] = true
		}

		turn, _ := h.try("GET", "/games/"+underLoad[0]+"/turns/1", "")
		client := exec.CommandContext(b.Context(), "bare-client", url+"/move")
		client.Stdin, client.Stderr = bytes.NewReader(turn), os.Stderr
		var measured []int
		if output, err := client.Output(); err != nil || json.Unmarshal(output, &measured) != nil {
			b.Fatal(err)
		}
		bare = append(bare, measured...)
	}
	b.ReportMetric(0, "ns/op")
	for name, values := range map[string][]int{"coil": coil, "bare": bare} {
		slices.Sort(values)
		b.ReportMetric(float64(values[len(values)/2]), "p50-ms-"+name)
		b.ReportMetric(float64(values[len(values)*99/100]), "p99-ms-"+name)
	}
	slices.Sort(running)
	b.ReportMetric(float64(running[len(running)/2]), "median-running")
	b.ReportMetric(float64(running[0]), "least-running")
	b.ReportMetric(float64(h.ask("GET", "/ladders/1/bots/4", "").Latency.Timeouts), "timeouts-of-a-bot")
}

func (h hostOf) ladderGames() (ids []string) {
	for from := 0; ; {
		page := h.ask("GET", fmt.Sprint("/ladders/1/games?limit=200&from=", from), "")
		for _, item := range page.Items {
			var played struct{ Game string }
			_ = json.Unmarshal(item, &played)
			ids = append(ids, played.Game)
		}
		if from = page.Next; from == 0 {
			return ids
		}
	}
}

func (h hostOf) latencies(game string) (ms []int) {
	record, _ := h.try("GET", "/games/"+game+"/record", "")
	for line := range bytes.Lines(record) {
		var turn struct{ Ms []int }
		_ = json.Unmarshal(line, &turn)
		ms = append(ms, turn.Ms...)
	}
	return ms
}

// bareClient posts the request on its input in as many pairs as the ladder had games, and
// prints how many whole milliseconds each took.
func bareClient() {
	var turn struct{ Request json.RawMessage }
	if err := json.NewDecoder(os.Stdin).Decode(&turn); err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * crowdGames}}
	var mu sync.Mutex
	var measured []int64
	warm := time.Now().Add(2 * time.Second)
	post := func() {
		began := time.Now()
		request, _ := http.NewRequestWithContext(context.Background(), http.MethodPost, os.Args[1], strings.NewReader(string(turn.Request)))
		response, err := client.Do(request)
		if err != nil {
			log.Fatal(err)
		}
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
		took := time.Since(began)
		mu.Lock()
		defer mu.Unlock()
		if began.After(warm) {
			measured = append(measured, took.Milliseconds())
		}
	}
	var games sync.WaitGroup
	for range crowdGames {
		games.Go(func() {
			for time.Sleep(rand.N(time.Second)); time.Since(warm) < crowdStretch; {
				var other sync.WaitGroup
				other.Go(post)
				post()
				other.Wait()
			}
		})
	}
	games.Wait()
	_ = json.NewEncoder(os.Stdout).Encode(measured)
}
