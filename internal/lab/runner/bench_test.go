//go:build unix

package runner

import (
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/match"
)

// BenchmarkSeries plays simple against itself, on as many processors as jobs.
func BenchmarkSeries(b *testing.B) {
	for jobs := 1; jobs <= runtime.NumCPU(); jobs *= 2 {
		b.Run(fmt.Sprint(jobs, "_jobs"), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(jobs))
			s, turns := seriesOf(players.Enter(match.Local("a", bot.Simple{})), players.Enter(match.Local("b", bot.Simple{}))), 0
			s.Games, s.Jobs = 1000, jobs
			for b.Loop() {
				standings, _ := run(b, s)
				turns += standings.Turns
			}
			b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
		})
	}
}

// BenchmarkSeriesOverHTTP reports the runner's own processor time for a turn between two
// bots in other processes, and beside it that of a shell loop over the official CLI:
//
//	go test ./match -run '^$' -bench OverHTTP -bots URL,URL [-official PATH]
func BenchmarkSeriesOverHTTP(b *testing.B) {
	urls := strings.Split(*botURLs, ",")
	if len(urls) != 2 {
		b.Skip("give two running bots with -bots URL,URL")
	}
	s := seriesOf()
	for _, url := range urls {
		remote, err := players.Parse(url, players.Options{Transport: outbound.NewLean(outbound.Anywhere())})
		if err != nil {
			b.Fatal(err)
		}
		s.Bots = append(s.Bots, remote)
	}
	var ours, theirs time.Duration
	ourTurns, theirTurns := 0, 0
	for s.Games = 40; b.Loop(); s.Seed++ {
		began, all := processorTime(b), runtime.GOMAXPROCS(s.Processors(runtime.NumCPU()))
		standings, _ := run(b, s)
		runtime.GOMAXPROCS(all)
		ours, ourTurns = ours+processorTime(b)-began, ourTurns+standings.Turns
		if *official == "" {
			continue
		}
		loop := exec.CommandContext(b.Context(), "sh", "-c", `for i in $(seq 20); do "$0" play -u "$1" -u "$2" || exit; done`, *official, urls[0], urls[1])
		log, err := loop.CombinedOutput()
		if err != nil {
			b.Fatalf("%v: %s", err, log)
		}
		theirs += loop.ProcessState.UserTime() + loop.ProcessState.SystemTime()
		for _, game := range regexp.MustCompile(`completed after (\d+)`).FindAllSubmatch(log, -1) {
			turns, _ := strconv.Atoi(string(game[1]))
			theirTurns += turns - 1
		}
	}
	perTurn := float64(ours.Microseconds()) / float64(ourTurns)
	b.ReportMetric(perTurn, "CPU-µs/turn")
	if theirTurns > 0 {
		b.ReportMetric(perTurn/(float64(theirs.Microseconds())/float64(theirTurns)), "of-official")
	}
}

var (
	botURLs  = flag.String("bots", "", "two running bots, as URL,URL")
	official = flag.String("official", "", "the path of the official CLI")
)

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
