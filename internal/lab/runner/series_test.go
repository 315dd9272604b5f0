package runner

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

func seriesOf(bots ...*players.Entrant) *Series {
	setup := match.NewSetup(rules.Standard(), maps.Standard())
	return &Series{Setup: setup, Bots: bots, Seed: 1, Games: 12, MaxTurns: 2000, Jobs: 1}
}

func simple() *players.Entrant { return players.Enter(match.Local("simple", bot.Simple{})) }
func random() *players.Entrant { return players.Enter(match.Local("random", bot.Random{})) }

// run returns the standings, and a line for each game.
func run(t testing.TB, s *Series) (*Standings, []string) {
	standings := NewStandings(len(s.Bots))
	var games []string
	if err := s.Run(t.Context(), standings, func(o Outcome) error {
		games = append(games, fmt.Sprint(o.Fixture, o.Turns, o.Winner))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return standings, games
}

func TestEveryBotHasEverySeatOnEachSeed(t *testing.T) {
	for format, want := range map[Format]string{
		OneBoard:   "a012 a120 a201 b012 b120 b201 c012 c120",
		RoundRobin: "a01 a10 a02 a20 a12 a21 b01 b10",
		Gauntlet:   "a01 a10 a02 a20 b01 b10 b02 b20",
	} {
		s := seriesOf(simple(), simple(), simple())
		s.Format = format
		var got []string
		var seeds []int64
		for n := range 8 {
			f := s.fixture(s.tables(), n)
			if !slices.Contains(seeds, f.Seed) {
				seeds = append(seeds, f.Seed)
			}
			seats := strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprint(f.Bots))
			got = append(got, fmt.Sprintf("%c%s", 'a'+slices.Index(seeds, f.Seed), seats))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("format %d: got %v, want %s", format, got, want)
		}
	}
}

func TestResultsAndTheMomentOfStoppingDoNotDependOnJobs(t *testing.T) {
	s := seriesOf(simple(), random())
	s.Games, s.SPRT = 0, &stats.SPRT{Elo1: 100}
	standings, alone := run(t, s)
	s.Jobs = 7
	if _, together := run(t, s); !slices.Equal(alone, together) || len(alone)%2 != 0 || s.SPRT.Decide(standings.Pairs) != 1 {
		t.Errorf("one job played\n%v\nand seven\n%v", alone, together)
	}
}

func TestStandingsRankByWhoOutlastedWhom(t *testing.T) {
	out := func(turn int) SeatOutcome { return SeatOutcome{Cause: "hazard", OutOn: turn} }
	s := NewStandings(3)
	s.Add(Outcome{Fixture: Fixture{Number: 1, Seed: 0, Bots: []int{0, 1, 2}}, Turns: 9, Winner: 0, Seats: []SeatOutcome{{}, out(9), out(3)}})
	s.Add(Outcome{Fixture: Fixture{Number: 2, Seed: 0, Bots: []int{1, 2, 0}}, Turns: 5, Winner: -1, Seats: []SeatOutcome{out(5), out(2), out(5)}})
	s.Add(Outcome{Fixture: Fixture{Number: 3, Seed: 0, Bots: []int{2, 0, 1}}, Turns: 7, Winner: -1, Limit: true, Seats: []SeatOutcome{{}, {Cause: "hazard", OutOn: 1, Faults: fault.Counts{"timeout": 1}}, {}}})
	got := fmt.Append(nil, s.Games, s.Turns, s.Draws, s.Limited, s.Tainted, s.FirstLoss.Number)
	for _, b := range s.Bots {
		got = fmt.Appendf(got, " +%d=%d-%d %.0f/12", b.Wins, b.Draws, b.Losses, 12*b.Mean())
	}
	if want := "3 21 2 1 1 3 +1=1-1 7/12 +0=2-1 8/12 +0=1-2 3/12"; string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAGameIsDrawnAtTheTurnLimit(t *testing.T) {
	s := seriesOf(simple(), simple())
	s.Games, s.MaxTurns = 2, 3
	if standings, _ := run(t, s); standings.Draws != 2 || standings.Limited != 2 || standings.Turns != 6 || standings.Pairs != (stats.Pairs{2: 1}) {
		t.Errorf("got %+v", standings)
	}
}

// failing is a script that breaks in some way from its 20th request on.
type failing struct {
	bottest.Script
	requests atomic.Int32
	fail     func(r *http.Request, n int32) error
}

func (f *failing) RoundTrip(r *http.Request) (*http.Response, error) {
	if n := f.requests.Add(1) - 20; n >= 0 {
		if err := f.fail(r, n); err != nil {
			return nil, err
		}
	}
	return f.Script.RoundTrip(r)
}

func TestASeriesStopsWhenABotIsGoneButNotForOneBadRequest(t *testing.T) {
	for name, c := range map[string]struct {
		fail  func(*http.Request, int32) error
		stops bool
	}{
		"dead":   {func(*http.Request, int32) error { return errors.New("refused") }, true},
		"frozen": {func(r *http.Request, _ int32) error { <-r.Context().Done(); return r.Context().Err() }, true},
		"flaky": {func(r *http.Request, n int32) error {
			return map[bool]error{true: errors.New("reset")}[r.URL.Path == "/move" && n < 5]
		}, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			b, _ := players.Parse("bot.invalid", players.Options{Transport: &failing{Script: bottest.Script{Answers: []string{`{"move":"up"}`}}, fail: c.fail}})
			if err := b.Greet(t.Context(), 0); err != nil {
				t.Fatal(err)
			}
			standings := NewStandings(2)
			err := seriesOf(b, simple()).Run(t.Context(), standings, func(Outcome) error { return nil })
			_, down := errors.AsType[*DownError](err)
			if faults := standings.Bots[0].Faults.Total(); down != c.stops || down != (standings.Games < 12) || down != (faults == 0) {
				t.Errorf("%s: got %v after %d games and %d faults", name, err, standings.Games, faults)
			}
		})
	}
}

func TestAnInterruptedSeriesCarriesOnFromItsFolder(t *testing.T) {
	s, dir := seriesOf(simple(), random()), t.TempDir()
	s.Jobs = 3
	_, want := run(t, s)

	var games []string
	for _, stopAfter := range []int{5, 99} {
		ctx, cancel := context.WithCancel(t.Context())
		standings := NewStandings(2)
		games = nil
		note := func(o Outcome) { games = append(games, fmt.Sprint(o.Fixture, o.Turns, o.Winner)) }
		folder, err := s.OpenFolder(dir, Plan{}, func(o Outcome) error { note(o); standings.Add(o); return nil })
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.OpenFolder(dir, Plan{}, nil); !strings.Contains(fmt.Sprint(err), "in use") {
			t.Errorf("a second run: %v", err)
		}
		_ = s.Run(ctx, standings, func(o Outcome) error {
			if note(o); o.Number == stopAfter {
				return errors.Join(folder.Add(o, false), context.Canceled)
			}
			return folder.Add(o, false)
		})
		cancel()
		_, _ = folder.results.WriteString(`{"game":`) // as a crash would leave it
		_ = folder.Close()
	}
	if !slices.Equal(games, want) {
		t.Errorf("got\n%v\nwant\n%v", games, want)
	}

	s.Seed++
	if _, err := s.OpenFolder(dir, Plan{}, nil); !strings.Contains(fmt.Sprint(err), "line 1: this is not game 1 of the series") {
		t.Errorf("with another seed: %v", err)
	}
	if err := os.WriteFile(filepath.Join(dir, planFile), []byte(`{"version":2,"bots":7}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadPlan(dir); !strings.Contains(fmt.Sprint(err), "format version 2") {
		t.Errorf("from a newer Coil: %v", err)
	}
}

func TestMemoryDoesNotGrowWithTheGames(t *testing.T) {
	s := seriesOf(random(), random())
	s.Games, s.MaxTurns, s.Jobs = 6000, 2, 2
	heap := map[int]uint64{}
	if err := s.Run(t.Context(), NewStandings(2), func(o Outcome) error {
		if o.Number == 1000 || o.Number == s.Games-100 {
			var m runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&m)
			heap[o.Number] = m.HeapAlloc
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	// Keeping the outcomes would take over a megabyte.
	if heap[s.Games-100] > heap[1000]+400<<10 {
		t.Errorf("the heap by game: %v", heap)
	}
}
