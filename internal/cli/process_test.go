package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// process is a coil of its own, which can be killed.
type process struct {
	*exec.Cmd
	firstLine string

	mu  sync.Mutex
	log strings.Builder
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.Write(text)
}

func (p *process) logged() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// spawn returns once the command says that it is ready.
func spawn(t testing.TB, environment []string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), "coil", args...)}
	p.Env, p.Stderr = append(os.Environ(), environment...), p
	output, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.kill()
		if t.Failed() || strings.Contains(p.logged(), "DATA RACE") {
			t.Errorf("%s logged:\n%s", args[0], p.logged())
		}
	})
	if p.firstLine, err = bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

// spawnServe also returns the server's link.
func spawnServe(t testing.TB, environment ...string) (*process, string) {
	t.Helper()
	p := spawn(t, append(environment, "COIL_HOST_TOKEN="+hostToken), "serve", "--addr", "127.0.0.1:0")
	return p, strings.TrimSpace(strings.TrimPrefix(p.firstLine, "Coil is ready: "))
}

const hostToken = "the-hosts-secret"

// hostOf is the host of a spawned server.
type hostOf struct {
	testing.TB
	link string
}

// reply has the fields of the API's answers that these tests read.
type reply struct {
	ID                        any
	Status, Token             string
	Attempt, Games, Corrected int
	Queued, Running           int
	Items, Matches, Entrants  []json.RawMessage
	Next                      int
	Latency                   struct{ Timeouts int }
}

func (h hostOf) try(method, path, body string) ([]byte, error) {
	request, err := http.NewRequestWithContext(h.Context(), method, h.link+"/api/v1/snake"+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+hostToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s %s: %s", method, path, text)
	}
	return text, err
}

func (h hostOf) ask(method, path, body string, args ...any) (answer reply) {
	h.Helper()
	text, err := h.try(method, path, fmt.Sprintf(body, args...))
	if err == nil {
		err = json.Unmarshal(text, &answer)
	}
	if err != nil {
		h.Fatal(err)
	}
	return answer
}

// await polls a route until its answer will do. Errors count as "not yet".
func (h hostOf) await(path string, holds func(reply) bool) {
	h.Helper()
	poll := time.NewTicker(100 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(2 * time.Minute); ; <-poll.C {
		var answer reply
		text, err := h.try("GET", path, "")
		if err == nil && json.Unmarshal(text, &answer) == nil && holds(answer) {
			return
		}
		if time.Now().After(deadline) {
			h.Fatalf("%s stays %.2000s (%v)", path, text, err)
		}
	}
}

func (h hostOf) setLadder(going bool) {
	h.Helper()
	h.ask("PATCH", "/ladders/1", `{"paused":%t,"gamesPerHour":10000000,"yardsticks":[]}`, !going)
}

func (h hostOf) drain() {
	h.Helper()
	h.await("/league", func(r reply) bool { return r.Queued+r.Running == 0 })
}
