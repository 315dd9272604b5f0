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
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// slowLadder enters bots that take some time over each move, and returns the URL of one.
func slowLadder(h hostOf, delay time.Duration, lastTurns ...int) string {
	url := bottest.Slow(h, delay)
	h.setLadder(false)
	for i, lastTurn := range lastTurns {
		h.ask("POST", "/bots", `{"name":"bot%d","url":"%s/%d","maxGames":100}`, i, url, lastTurn)
	}
	return url + "/3"
}

// BenchmarkWorkers counts a ladder's games with one worker and then with four, each a process
// that plays eight at a time.
func BenchmarkWorkers(b *testing.B) {
	const stretch = 20 * time.Second
	database := []string{"COIL_DATABASE=" + pgtest.URL(b)}
	_, link := spawnServe(b, append(database, "COIL_JOBS=0")...)
	h := hostOf{b, link}
	slowLadder(h, 20*time.Millisecond, 41, 44, 47, 50, 53, 56)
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

const crowdGames, crowdWarmUp, crowdStretch = 500, 2 * time.Second, 20 * time.Second

// BenchmarkCrowdedLadder has a server keep 500 rated duels going against bots that take 100 ms,
// while a bare client with only ten pairs of requests times the same bots. Then the bare client
// sends all 500 pairs by itself. Each is a process of its own, and figures are medians of the iterations.
func BenchmarkCrowdedLadder(b *testing.B) {
	_, link := spawnServe(b, "COIL_DATA="+b.TempDir(), fmt.Sprint("COIL_JOBS=", crowdGames))
	h := hostOf{b, link}
	url := slowLadder(h, 100*time.Millisecond, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95)
	sample := fmt.Sprint("/games/", h.ask("POST", "/games", `{"bots":[%q,%[1]q],"seed":1}`, url).ID)
	h.await(sample, func(r reply) bool { return r.Status == "finished" })
	request, _ := h.try("GET", sample+"/turns/2", "")
	runBare := func(pairs int) (ms []int) {
		client := exec.CommandContext(b.Context(), "bare-client", url+"/move", fmt.Sprint(pairs))
		client.Stdin, client.Stderr = bytes.NewReader(request), os.Stderr
		if output, err := client.Output(); err != nil || json.Unmarshal(output, &ms) != nil {
			b.Error("the bare client failed: ", err)
		}
		return ms
	}

	figures := map[string][]int{}
	for b.Loop() {
		h.setLadder(true)
		h.await("/league", func(r reply) bool { return r.Running >= crowdGames*99/100 })
		beside := make(chan []int)
		go func() { beside <- runBare(10) }()
		began := time.Now()
		for ; time.Since(began) < crowdWarmUp+crowdStretch; time.Sleep(time.Second) {
			figures["running"] = append(figures["running"], h.ask("GET", "/league", "").Running)
		}
		// Only games that were played wholly under the full load count.
		games := h.ladderGames(began)
		p99 := map[string]int{"beside": quantile(<-beside, 0.99)}
		h.setLadder(false)
		h.drain()
		var measured []int
		for _, id := range games {
			measured = append(measured, h.latencies(id)...)
		}
		p99["coil"], p99["alone"] = quantile(measured, 0.99), quantile(runBare(crowdGames), 0.99)
		b.Log("p99 in ms:", p99)
		for name, ms := range p99 {
			figures["p99-ms-"+name] = append(figures["p99-ms-"+name], ms)
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, values := range figures {
		b.ReportMetric(float64(quantile(values, 0.5)), name)
	}
	b.ReportMetric(float64(slices.Min(figures["running"])), "least-running")
	timeouts := 0
	for _, item := range h.ask("GET", "/bots", "").Items {
		var bot struct{ ID int }
		_ = json.Unmarshal(item, &bot)
		timeouts += h.ask("GET", fmt.Sprint("/ladders/1/bots/", bot.ID), "").Latency.Timeouts
	}
	b.ReportMetric(float64(timeouts), "timeouts")
}

func quantile(values []int, share float64) int {
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}

// ladderGames returns the finished games that began after a time, at 100 ms a turn.
func (h hostOf) ladderGames(since time.Time) (ids []string) {
	for from := 0; ; {
		page := h.ask("GET", fmt.Sprint("/ladders/1/games?limit=200&from=", from), "")
		for _, item := range page.Items {
			var played model.Played
			if _ = json.Unmarshal(item, &played); played.EndedAt.Sub(since) > time.Duration(played.Turns)*100*time.Millisecond {
				ids = append(ids, played.Game)
			}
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

// bareClient posts the request on its input to a URL, in some number of pairs at once, and
// prints how many whole milliseconds each took.
func bareClient() {
	var turn struct{ Request json.RawMessage }
	if err := json.NewDecoder(os.Stdin).Decode(&turn); err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * crowdGames}}
	var mu sync.Mutex
	var measured []int64
	warm := time.Now().Add(crowdWarmUp)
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
	pairs, _ := strconv.Atoi(os.Args[2])
	for range pairs {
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
