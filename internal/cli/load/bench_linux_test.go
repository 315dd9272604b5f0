package load_test

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/cli/load"
)

var (
	players  = flag.Int("players", 4000, "the size of the crowd in rooms")
	stretch  = flag.Duration("stretch", 20*time.Second, "how long each crowd is measured for")
	from     = flag.Int("from", 0, "the crowd at which the search for the largest starts")
	churn    = flag.Duration("churn", time.Minute, "how long players keep joining and leaving")
	busy     = flag.Bool("busy", true, "whether BenchmarkRooms also measures a server with other work")
	profiles = flag.String("profiles", "", "a folder for the servers' CPU and heap profiles")
)

const noCap = "--max-players=60000"

// trial is what one crowd got, and what it cost the server.
type trial struct {
	load.Report
	cores     float64
	kilobytes float64 // for each player, beyond the idle server
}

func (p *process) bear(name string, plan load.Plan) (t trial) {
	p.Helper()
	idle := p.probe("")
	var before, after usage
	var machine, crowd time.Duration
	plan.URL, plan.Duration = p.url, cmp.Or(plan.Duration, *stretch)
	plan.Insistence = load.UsualInsistence
	plan.Began = func() {
		machine, crowd = machineCPU(), ownCPU()
		if before = p.probe(""); *profiles != "" {
			p.probe("profile " + filepath.Join(*profiles, name+".pprof"))
		}
	}
	plan.Ended = func() {
		machine, crowd = machineCPU()-machine, ownCPU()-crowd
		if after = p.probe(""); *profiles != "" {
			p.probe("heap " + filepath.Join(*profiles, name+".heap"))
		}
	}
	// The crowd's own collections would pass for its server's lateness.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var err error
	t.Report, err = load.Run(p.Context(), plan)
	must(p, err)
	t.cores = (after.CPU - before.CPU).Seconds() / t.Seconds
	t.kilobytes = float64(max(before.Resident, after.Resident)-idle.Resident) / 1000 / float64(t.Players)
	// Not p.Logf, which a benchmark cuts off after ten lines.
	fmt.Printf("%-6s %.3f cores (the crowd %.2f, all else %.2f), %.1f KB, %.1f MB/s allocated, %d collections, %+v\n",
		name, t.cores, crowd.Seconds()/t.Seconds, (machine-crowd).Seconds()/t.Seconds-t.cores, t.kilobytes, float64(after.Allocated-before.Allocated)/1e6/t.Seconds, after.Collections-before.Collections, t.Report)
	return t
}

// tryCoil also returns the path of a file with what it sent.
func tryCoil(b *testing.B, players int, duration time.Duration) (trial, string) {
	coil := spawnCoil(b, noCap)
	defer coil.stop()
	tapes := make([]*tape, (players+7)/8)
	for i := range tapes {
		tapes[i] = new(tape)
	}
	t := coil.bear("coil", load.Plan{Players: players, Duration: duration, Tap: func(room int, message []byte) { tapes[room].add(message) }})

	var packed bytes.Buffer
	must(b, gob.NewEncoder(&packed).Encode(slices.DeleteFunc(tapes, func(t *tape) bool { return t.Snapshot == nil })))
	path := filepath.Join(b.TempDir(), "tapes")
	must(b, os.WriteFile(path, packed.Bytes(), 0o600))
	return t, path
}

func tryBare(b *testing.B, players int, tapes string) trial {
	bare := spawn(b, "bare", tapes)
	defer bare.stop()
	return bare.bear("bare", load.Plan{Players: players})
}

// figures reports the median of each figure over a benchmark's runs.
type figures map[string][]float64

func (f figures) add(unit string, value float64) { f[unit] = append(f[unit], value) }

func (f figures) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit, values := range f {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

// compare adds a trial's figures, and how they stand to the bare loop's.
func (f figures) compare(name string, t, bare trial) {
	f.add(name+"-cores", t.cores)
	f.add(name+"-KB", t.kilobytes)
	f.add(name+"-p99-ms", t.LateP99Ms)
	f.add(name+"-lost", float64(t.Refused+t.Dropped))
	if name != "bare" {
		f.add(name+"-cpu-ratio", t.cores/float64(t.Players)/(bare.cores/float64(bare.Players)))
		f.add(name+"-p99-over-bare-ms", t.LateP99Ms-bare.LateP99Ms)
	}
}

// BenchmarkRooms sends one crowd to Coil, one to a bare loop that replays what Coil sent, and one
// to a Coil that has all the other work that it can take.
func BenchmarkRooms(b *testing.B) {
	f := figures{}
	for b.Loop() {
		coil, tapes := tryCoil(b, *players, *stretch)
		bare := tryBare(b, *players, tapes)
		f.compare("coil", coil, bare)
		f.compare("bare", bare, bare)
		if *busy {
			f.compare("busy", tryBusy(b, f), bare)
		}
	}
	f.report(b)
}

// BenchmarkMostPlayers raises both servers' crowds by 250, in turn, until each has failed
// twice running at one size. Such a run takes minutes, so it must be asked for.
func BenchmarkMostPlayers(b *testing.B) {
	if *from == 0 {
		b.Skip("give -from, the size of the first crowd")
	}
	_, tapes := tryCoil(b, 1000, *stretch+10*time.Second) // the first rooms of a large crowd play for longer
	servers := map[string]func(int) trial{
		"bare": func(players int) trial { return tryBare(b, players, tapes) },
		"coil": func(players int) trial {
			coil := spawnCoil(b, noCap)
			defer coil.stop()
			return coil.bear("coil", load.Plan{Players: players})
		},
	}
	for players := *from; len(servers) > 0; players += 250 {
		for name, try := range servers {
			held := try(players).Held()
			if held || try(players).Held() {
				b.ReportMetric(float64(players), name+"-players")
			} else {
				delete(servers, name)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkTooMany sends far more players than fit: to the usual cap, and with only lateness to stop them.
func BenchmarkTooMany(b *testing.B) {
	f := figures{}
	for b.Loop() {
		for name, flags := range map[string][]string{"capped": nil, "uncapped": {noCap}} {
			coil := spawnCoil(b, flags...)
			t := coil.bear(name, load.Plan{Players: 16_000})
			coil.stop()
			f.add(name+"-players", float64(t.Players))
			f.add(name+"-dropped", float64(t.Dropped))
			f.add(name+"-p99-ms", t.LateP99Ms)
		}
	}
	f.report(b)
}

func BenchmarkArena(b *testing.B) {
	f := figures{}
	for b.Loop() {
		coil := spawnCoil(b)
		t := coil.bear("arena", load.Plan{Players: 500, Arena: true})
		coil.stop()
		f.add("cores", t.cores)
		f.add("KB", t.kilobytes)
		f.add("p99-ms", t.LateP99Ms)
		f.add("bytes/s", t.Bytes)
		f.add("lost", float64(t.Refused+t.Dropped))
	}
	f.report(b)
}

// BenchmarkChurn has crowds come and go, two at a time in rooms and two in arenas. Once a
// minute, when all have left, it prints what the server still holds.
func BenchmarkChurn(b *testing.B) {
	coil := spawnCoil(b)
	visits := 0
	for began := time.Now(); time.Since(began) < *churn; {
		var crowds sync.WaitGroup
		var reports [4]int
		for i := range reports {
			crowds.Go(func() {
				for minute := time.Now().Add(55 * time.Second); time.Now().Before(minute); {
					report, err := load.Run(b.Context(), load.Plan{URL: coil.url, Players: 300, Duration: time.Duration(3+i) * time.Second, Arena: i%2 == 0})
					if reports[i] += report.Players; err != nil || report.Dropped > 0 {
						b.Error(err, report.Causes)
					}
				}
			})
		}
		crowds.Wait()
		time.Sleep(2 * time.Second)
		visits += reports[0] + reports[1] + reports[2] + reports[3]
		u := coil.probe("collect")
		fmt.Printf("%4.1f min, %6d visits: %5d goroutines, %5.1f MB reachable, %5.1f MB resident\n",
			time.Since(began).Minutes(), visits, u.Goroutines, float64(u.Reachable)/1e6, float64(u.Resident)/1e6)
	}
	b.ReportMetric(0, "ns/op")
}
