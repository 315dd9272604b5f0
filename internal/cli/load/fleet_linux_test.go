package load_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// patience is reached only by a test that is failing.
const patience = 2 * time.Minute

// fleet is some servers on one Postgres, named a, b and c.
type fleet struct {
	testing.TB
	database string
	// host is a loopback address of its own, so that nothing takes a port while its server restarts.
	host    string
	servers []*process
}

func newFleet(t testing.TB, database string, size int) *fleet {
	t.Helper()
	f := &fleet{TB: t, database: database, host: fmt.Sprintf("127.%d.%d.1", 1+rand.N(250), rand.N(250))}
	for range size {
		f.add()
	}
	return f
}

func (f *fleet) add(flags ...string) *process {
	f.Helper()
	f.servers = append(f.servers, f.start(len(f.servers), f.host+":0", flags...))
	return f.servers[len(f.servers)-1]
}

func (f *fleet) start(i int, addr string, flags ...string) *process {
	f.Helper()
	usual := []string{"--database", f.database, "--addr", addr, "--server-name", "abc"[i : i+1], "--trusted-proxy", "127.0.0.0/8", "--people-per-address", "60000"}
	return spawnCoil(f.TB, append(usual, flags...)...)
}

func (f *fleet) restart(i int) {
	f.servers[i] = f.start(i, strings.TrimPrefix(f.servers[i].url, "http://"))
}

func (p *process) signal(signal syscall.Signal) { must(p, p.cmd.Process.Signal(signal)) }

// proxy starts HAProxy as it is shipped, but for the addresses, and returns its URL. Unless direct
// is set, it is an ordinary load balancer.
func (f *fleet) proxy(direct bool) (url string, pid int) {
	f.Helper()
	onPath, _ := exec.LookPath("haproxy")
	debians, _ := exec.LookPath("/usr/sbin/haproxy")
	if missing := "HAProxy was not found; install Debian's haproxy"; onPath+debians == "" && os.Getenv("CI") != "" {
		f.Fatal("CI is set, but " + missing)
	} else if onPath+debians == "" {
		f.Skip("skipped: " + missing)
	}
	shipped, err := os.ReadFile("../../../deploy/cluster/haproxy.cfg")
	must(f, err)
	changes := []string{"bind 127.0.0.1:8080", "bind fd@3"}
	for i, name := range []string{"a", "b", "c"} {
		if line := fmt.Sprintf("server %s 127.0.0.1:%d", name, 8081+i); i < len(f.servers) {
			changes = append(changes, line, "server "+name+" "+strings.TrimPrefix(f.servers[i].url, "http://"))
		} else {
			changes = append(changes, line, "")
		}
	}
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(string(shipped), changes[i]) {
			f.Fatalf("haproxy.cfg no longer has %q", changes[i])
		}
	}
	if !direct {
		changes = append(changes, "use-server", "# use-server")
	}
	config := filepath.Join(f.TempDir(), "haproxy.cfg")
	must(f, os.WriteFile(config, []byte(strings.NewReplacer(changes...).Replace(string(shipped))), 0o600))
	listener, err := new(net.ListenConfig).Listen(f.Context(), "tcp", f.host+":0")
	must(f, err)
	defer listener.Close()
	socket, err := listener.(*net.TCPListener).File()
	must(f, err)
	defer socket.Close()
	cmd := exec.CommandContext(f.Context(), cmp.Or(onPath, debians), "-db", "-q", "-f", config)
	cmd.ExtraFiles, cmd.Stderr = []*os.File{socket}, os.Stderr
	must(f, cmd.Start())
	f.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	return "http://" + listener.Addr().String(), cmd.Process.Pid
}

// call returns a status and a body, or 0 and an error's text. Headers are names and values in turn.
func call(ctx context.Context, method, url, body string, headers ...string) (int, string) {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func (p *process) get(path string) string {
	_, body := call(p.Context(), "GET", p.url+path, "", "Authorization", "Bearer "+hostToken)
	return body
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about that " + what)
		}
	}
}

func has(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in %.2000s", want, text)
		}
	}
}

type roomInfo struct{ Code, Server string }

func (p *process) open(body string) (room roomInfo) {
	p.Helper()
	must(p, p.ask("POST", api+"/rooms", body, &room))
	return room
}

// person is one socket, whose messages are read as they come.
type person struct {
	testing.TB
	conn     *websocket.Conn
	messages chan string
	snapshot string
}

// enter connects a person, who is known by their name, to "/arena" or "/rooms/CODE".
func enter(t testing.TB, server, place, name string, headers ...string) *person {
	t.Helper()
	header := http.Header{"Cookie": {"coil_guest=the-secret-cookie-of-" + name}}
	for i := 0; i < len(headers); i += 2 {
		header.Set(headers[i], headers[i+1])
	}
	conn, _, err := websocket.Dial(t.Context(), server+api+place+"/socket?name="+name, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	must(t, err)
	conn.SetReadLimit(1 << 20)
	p := &person{TB: t, conn: conn, messages: make(chan string, 100_000)}
	go func() {
		defer close(p.messages)
		for {
			_, message, err := conn.Read(t.Context())
			if err != nil {
				return
			}
			p.messages <- string(message)
		}
	}()
	p.snapshot = p.await(`"type":"snapshot"`)
	return p
}

func (p *person) send(message string) {
	p.Helper()
	must(p, p.conn.Write(p.Context(), websocket.MessageText, []byte(message)))
}

// until returns the messages up to the first that has the text, or up to the end of the connection if that is "".
func (p *person) until(text string) (messages []string) {
	p.Helper()
	for deadline := time.After(patience); ; {
		select {
		case message, open := <-p.messages:
			if !open && text == "" {
				return messages
			} else if !open {
				p.Fatalf("the connection ended before %s, after %q", text, messages[max(len(messages)-3, 0):])
			}
			if messages = append(messages, message); text != "" && strings.Contains(message, text) {
				return messages
			}
		case <-deadline:
			p.Fatalf("%q never came", text)
		}
	}
}

func (p *person) await(text string) string {
	p.Helper()
	messages := p.until(text)
	return messages[len(messages)-1]
}

// wins returns the score in the snapshot, by name.
func (p *person) wins() map[string]int {
	p.Helper()
	var snapshot struct {
		Players []struct {
			Name string
			Wins int
		}
	}
	must(p, json.Unmarshal([]byte(p.snapshot), &snapshot))
	wins := map[string]int{}
	for _, player := range snapshot.Players {
		wins[player.Name] = player.Wins
	}
	return wins
}
