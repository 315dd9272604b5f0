package load_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/cli/load"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// cpuOf returns the processor time of a process's threads so far.
func cpuOf(pid int) (used time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		text, _ := os.ReadFile(thread)
		first, _, _ := bytes.Cut(text, []byte(" "))
		nanoseconds, _ := strconv.Atoi(string(first))
		used += time.Duration(nanoseconds)
	}
	return used
}

// spending is what a fleet, its proxy and its database have used so far.
type spending struct {
	servers, proxy, postgres time.Duration
	resident, commits, log   int
}

func (f *fleet) spending(proxy int) (s spending) {
	for _, p := range f.servers {
		u := p.probe("")
		s.servers, s.resident = s.servers+u.CPU, s.resident+u.Resident
	}
	var pids string
	query(f, f.database, `SELECT string_agg(pid::text, ' '), pg_current_xact_id()::text::bigint, (pg_current_wal_lsn() - '0/0')::bigint
		FROM pg_stat_activity WHERE pid <> pg_backend_pid()`, &pids, &s.commits, &s.log)
	for pid := range strings.FieldsSeq(pids) {
		number, _ := strconv.Atoi(pid)
		s.postgres += cpuOf(number)
	}
	s.proxy = cpuOf(proxy)
	return s
}

// BenchmarkServers sends one crowd through HAProxy to one server, to three with direct routing, and to
// three that forward. Last it sends a third of the crowd to one server, which is then as lightly loaded as
// each of the three. Times are microseconds for a player and a second.
func BenchmarkServers(b *testing.B) {
	all := figures{}
	for b.Loop() {
		var one float64
		for _, trial := range []struct {
			name             string
			servers, players int
		}{{"one", 1, *players}, {"direct", 3, *players}, {"forwarded", 3, *players}, {"third", 1, *players / 3}} {
			name, f := trial.name, newFleet(b, pgtest.URL(b), trial.servers)
			url, proxy := f.proxy(name != "forwarded")
			idle := f.spending(proxy)
			var before, after spending
			r, err := load.Run(b.Context(), load.Plan{
				URL: url, Players: trial.players, Duration: *stretch, Insistence: load.UsualInsistence,
				Began: func() { before = f.spending(proxy) }, Ended: func() { after = f.spending(proxy) },
			})
			must(b, err)
			for _, p := range f.servers {
				p.stop()
			}
			each := float64(r.Players) * r.Seconds
			servers := float64((after.servers - before.servers).Microseconds()) / each
			if name == "one" {
				one = servers
			}
			run := map[string]float64{
				"µs": servers, "ratio": servers / one, "proxy-µs": float64((after.proxy - before.proxy).Microseconds()) / each,
				"postgres-µs": float64((after.postgres - before.postgres).Microseconds()) / each, "KB": float64(after.resident-idle.resident) / 1000 / float64(r.Players),
				"commits/s/1000": float64(after.commits-before.commits) * 1000 / each, "log-KB/s/1000": float64(after.log-before.log) / each,
				"p99-ms": r.LateP99Ms, "lost": float64(r.Refused + r.Dropped + r.Rejoined),
			}
			fmt.Println(name, run)
			for unit, value := range run {
				all.add(name+"-"+unit, value)
			}
		}
	}
	all.report(b)
}

// BenchmarkRecovery times how long after its trouble every room of a crowd has all its players again.
func BenchmarkRecovery(b *testing.B) {
	all := figures{}
	for b.Loop() {
		for _, name := range []string{"kill", "freeze", "restart"} {
			f := newFleet(b, pgtest.URL(b), 3)
			url, _ := f.proxy(true)
			r := f.ordeal(url, *players, func(recovered func()) {
				if name == "restart" {
					f.restartInTurn()
					recovered()
					return
				}
				began := time.Now()
				f.servers[0].signal(map[string]syscall.Signal{"kill": syscall.SIGKILL, "freeze": syscall.SIGSTOP}[name])
				f.awaitServers(f.servers[1], 2)
				eventually(b, "everyone is back", func() bool { return f.servers[1].players()+f.servers[2].players() == *players })
				all.add(name+"-together-s", time.Since(began).Seconds())
				recovered()
			})
			if name == "restart" {
				all.add("restart-away-s", r.RejoinMaxMs/1000)
			}
			for _, p := range f.servers {
				p.stop()
			}
		}
	}
	fmt.Println(all)
	all.report(b)
}

func (p *process) players() (n int) {
	_, rest, _ := strings.Cut(p.get("/metrics"), "\ncoil_players ")
	_, _ = fmt.Sscan(rest, &n)
	return n
}
