package cli

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// season is a ladder, a tournament and one game on its own, which a test can catch in mid-game.
type season struct {
	hostOf
	bots     *bottest.Stable
	game     string
	tokens   []string
	asked    atomic.Int64
	heldBack atomic.Pointer[chan struct{}]
}

func newSeason(t *testing.T, link string) *season {
	s := &season{hostOf: hostOf{t, link}, bots: bottest.NewStable(t)}
	s.ask("PATCH", "/ladders/1", `{"paused":true}`)
	// Its games must outlast any wait of the test.
	s.ask("POST", "/ladders", `{"name":"Patient","paused":true,"yardsticks":[],"gamesPerHour":20000,"rules":{"timeoutMs":5000}}`)
	for i, lastTurn := range []int{3, 2, 2, 1, 3, 2} {
		s.tokens = append(s.tokens, s.ask("POST", "/bots", `{"name":"bot%d","url":%q,"maxGames":1}`, i, s.bots.Bot(fmt.Sprint("secret", i), lastTurn)).Token)
	}
	s.bots.Intercept(func(_ http.ResponseWriter, r *http.Request, call bottest.Call) bool {
		if held := s.heldBack.Load(); held != nil && call.Route == "move" {
			s.asked.Add(1)
			select {
			case <-*held:
			case <-r.Context().Done():
			}
		}
		return false
	})
	s.ask("PATCH", "/ladders/2", `{"paused":false}`)
	s.await("/ladders/2", func(r reply) bool { return r.Games >= 3 })
	return s
}

// inMidGame calls disaster while games are waiting for moves, and no later than they would time out.
func (s *season) inMidGame(disaster func()) {
	held := make(chan struct{})
	s.asked.Store(0)
	s.heldBack.Store(&held)
	s.game = fmt.Sprint("/games/", s.ask("POST", "/games", `{"bots":[%q,"simple"],"timeoutMs":5000}`, s.bots.Bot("visitor", 30)).ID)
	s.await(s.game, func(r reply) bool { return r.Status == "running" && s.asked.Load() >= 3 })
	disaster()
	s.heldBack.Store(nil)
	close(held)
}

func (s *season) startTournament() {
	deadline := time.Now().Add(time.Hour).Format(time.RFC3339)
	s.ask("POST", "/tournaments", `{"name":"Cup","deadline":%q,"format":"round-robin","replays":0,"everyone":true,"rules":{"timeoutMs":5000}}`, deadline)
	s.ask("POST", "/tournaments/1/start", "")
}

func (s *season) checkResumedInTime(since time.Time) {
	s.Helper()
	s.await(s.game, func(r reply) bool { return r.Status == "finished" || r.Status == "running" && r.Attempt > 1 })
	if took := time.Since(since); took > 30*time.Second {
		s.Errorf("the game was running again only after %v", took)
	}
}

// checkBooks holds what is stored to what the bots were told.
func (s *season) checkBooks() {
	s.Helper()
	s.await("/tournaments/1", func(r reply) bool { return r.Status == "finished" })
	s.ask("PATCH", "/ladders/2", `{"paused":true}`)
	s.drain()
	begun := map[string]int{}
	for id, source := range s.bots.Games() {
		// The trials' games are not the queue's.
		if begun[source]++; source != "custom" {
			// After a restart of Postgres, a connection that was idle may fail once.
			s.await("/games/"+id, func(r reply) bool { return r.Status == "finished" })
		}
	}
	rated, rebuilt := s.ask("GET", "/ladders/2", "").Games, s.ask("POST", "/ladders/2/rebuild", "")
	got := fmt.Sprint(rated, rebuilt.Games, rebuilt.Corrected, begun["tournament"], s.ask("GET", s.game, "").Status)
	if want := fmt.Sprint(begun["arena"], begun["arena"], 0, 15, "finished"); got != want {
		s.Errorf("rated, stored, corrected, the tournament's games and the lone game: got %s, want %s", got, want)
	}
}

func TestAKilledServerFinishesEveryGameAndRatesItOnce(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first, link := spawnServe(t, "COIL_DATA="+data)
	s := newSeason(t, link)
	s.inMidGame(func() {
		s.startTournament()
		first.kill()
	})
	killed := time.Now()
	second, link := spawnServe(t, "COIL_DATA="+data)
	s.link = link
	s.checkResumedInTime(killed)
	s.checkBooks()

	kept := first.logged() + second.logged()
	if strings.Contains(kept, "/secret") {
		t.Error("a bot's address was logged")
	}
	files, _ := filepath.Glob(filepath.Join(data, "coil.db*"))
	for _, name := range files {
		content, _ := os.ReadFile(name)
		kept += string(content)
	}
	for _, token := range append(s.tokens, hostToken) {
		if strings.Contains(kept, token) || !strings.Contains(kept, "/secret") {
			t.Errorf("the token %s was stored or logged, or the database was not read", token)
		}
	}
}

func TestWorkersOutlastOneOfThemAndARestartOfPostgres(t *testing.T) {
	t.Parallel()
	database := []string{"COIL_DATABASE=" + pgtest.URL(t)}
	doomed := spawn(t, database, "worker")
	_, link := spawnServe(t, append(database, "COIL_JOBS=0")...)
	s := newSeason(t, link)
	s.inMidGame(doomed.kill)
	killed := time.Now()
	spawn(t, database, "worker", "--jobs", "2")
	spawn(t, database, "worker", "--jobs", "2")
	s.checkResumedInTime(killed)

	s.startTournament()
	s.await("/tournaments/1", func(r reply) bool { return strings.Contains(string(r.Matches[0]), `"over":true`) })
	s.inMidGame(func() { pgtest.Restart(t) })
	s.checkBooks()
}

func TestAWorkerNeedsPostgres(t *testing.T) {
	checkRefused(t, "--database", "worker")
	checkRefused(t, "--jobs is 0", "worker", "--database", "postgres://x", "--jobs", "0")
	checkRefused(t, "need --database", "serve", "--jobs", "0")
}
