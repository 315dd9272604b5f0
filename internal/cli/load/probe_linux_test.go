package load_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/cli"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// The benchmarks' servers are this test program again, so that each has its own time and memory.
const roleVariable = "LOAD_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "coil":
		go answerProbes()
		cli.Main()
	case "bare":
		go answerProbes()
		serveBare(os.Args[1])
	default:
		debug.SetGCPercent(300) // about the room that "coil load" gives its crowd
		pgtest.Stopping{M: m}.Run()
	}
}

// usage is what a process has used so far.
type usage struct {
	CPU                 time.Duration
	Resident, Reachable int // bytes
	Goroutines          int
	// Allocated is in bytes too.
	Allocated, Collections int
}

// answerProbes takes a command on each line of standard input, and answers on file 3.
func answerProbes() {
	answers := json.NewEncoder(os.NewFile(3, "answers"))
	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		var u usage
		switch command, argument, _ := strings.Cut(commands.Text(), " "); command {
		case "collect":
			runtime.GC()
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			u.Reachable = int(memory.HeapAlloc)
		case "profile":
			if file, err := os.Create(argument); err == nil {
				_ = pprof.StartCPUProfile(file)
			}
		case "heap":
			if file, err := os.Create(argument); err == nil {
				runtime.GC()
				_ = pprof.WriteHeapProfile(file)
			}
		default:
			pprof.StopCPUProfile()
		}
		var size, pages int
		statm, _ := os.ReadFile("/proc/self/statm")
		_, _ = fmt.Sscan(string(statm), &size, &pages)
		u.CPU, u.Resident, u.Goroutines = ownCPU(), pages*os.Getpagesize(), runtime.NumGoroutine()
		samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
		metrics.Read(samples)
		u.Allocated, u.Collections = int(samples[0].Value.Uint64()), int(samples[1].Value.Uint64())
		_ = answers.Encode(u)
	}
}

func ownCPU() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// machineCPU is the time in which a processor was not idle. It shows whether a run was disturbed.
func machineCPU() time.Duration {
	var up, idle float64
	text, _ := os.ReadFile("/proc/uptime")
	_, _ = fmt.Sscan(string(text), &up, &idle)
	return time.Duration((up*float64(runtime.NumCPU()) - idle) * float64(time.Second))
}

type process struct {
	testing.TB
	url      string
	commands io.Writer
	answers  *json.Decoder
	stop     func()
	cmd      *exec.Cmd
	printed  *bufio.Reader // after the first line
}

func spawn(t testing.TB, role string, args ...string) *process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	answers, theirEnd, err := os.Pipe()
	must(t, err)
	defer theirEnd.Close()
	log, err := os.CreateTemp(t.TempDir(), "log")
	must(t, err)
	defer log.Close()
	cmd.Env, cmd.Stderr, cmd.ExtraFiles = append(os.Environ(), roleVariable+"="+role), log, []*os.File{theirEnd}
	commands, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	printed := bufio.NewReader(output)
	line, err := printed.ReadString('\n')
	if err != nil {
		text, _ := os.ReadFile(log.Name())
		t.Fatalf("%s did not start: %s", role, text)
	}
	p := &process{TB: t, cmd: cmd, printed: printed, url: strings.TrimSpace(strings.TrimPrefix(line, "Coil is ready: ")), commands: commands, answers: json.NewDecoder(answers)}
	p.stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = answers.Close()
	}
	t.Cleanup(func() {
		p.stop()
		if text, _ := os.ReadFile(log.Name()); t.Failed() || bytes.Contains(text, []byte("DATA RACE")) || bytes.Contains(text, []byte("panic")) {
			t.Errorf("%s logged:\n%s", p.url, text)
		}
	})
	return p
}

func spawnCoil(t testing.TB, args ...string) *process {
	t.Helper()
	return spawn(t, "coil", append([]string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--host-token", hostToken}, args...)...)
}

const hostToken = "the-hosts-secret"

func (p *process) probe(command string) (u usage) {
	p.Helper()
	fmt.Fprintln(p.commands, command)
	must(p, p.answers.Decode(&u))
	return u
}

// ask makes a request as the host, and decodes the answer.
func (p *process) ask(method, path, body string, answer any) error {
	request, err := http.NewRequestWithContext(p.Context(), method, p.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+hostToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s %s: %s (%w)", method, path, text, err)
	}
	return json.Unmarshal(text, answer)
}
