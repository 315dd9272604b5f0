package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// connected is a "coil connect" in a folder of its own.
type connected struct {
	*process
	t *testing.T
}

const goesUp = "def move(state):\n    return {'move': 'up', 'shout': 'first'}\n"

func botFolder(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("skipped: python3 is missing")
	}
	dir := t.TempDir()
	writeBot(t, dir, goesUp)
	return dir
}

func writeBot(t *testing.T, dir, source string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, "bot.py"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
}

func connectFrom(t *testing.T, dir string, args ...string) connected {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), "coil", append([]string{"connect", "--name", "Fern"}, args...)...)}
	p.Dir, p.Stdout, p.Stderr = dir, p, p
	p.Env = append(os.Environ(), "XDG_CONFIG_HOME="+dir)
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	return connected{p, t}
}

func (c connected) await(text string) {
	c.t.Helper()
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(c.logged(), text); <-poll.C {
		if time.Now().After(deadline) {
			c.t.Fatalf("it never said %q, but:\n%s", text, c.logged())
		}
	}
}

func TestAConnectedBotPlaysReloadsAndLosesNothingWhileAway(t *testing.T) {
	for _, where := range []string{"alone", "with a worker"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			dir, environment := botFolder(t), []string{"COIL_DATA=" + t.TempDir()}
			if where != "alone" {
				environment = []string{"COIL_DATABASE=" + pgtest.URL(t)}
				spawn(t, environment, "worker")
				environment = append(environment, "COIL_JOBS=0")
			}
			_, link := spawnServe(t, environment...)
			host := hostOf{t, link}
			host.ask("PATCH", "/league", `{"entry":"invite","inviteCode":"cobra"}`)
			host.ask("PATCH", "/ladders/1", `{"paused":true}`)
			host.ask("POST", "/ladders", `{"name":"Patient","yardsticks":["random"],"gamesPerHour":20000,"rules":{"timeoutMs":5000}}`)

			connectFrom(t, dir, link, "bot.py", "--code", "adder").await("the invite code is wrong")
			c := connectFrom(t, dir, link, "bot.py", "--code", "cobra")
			c.await("Fern is entered and connected")
			c.await(": " + link + "/watch/")
			own := "/bots/" + regexp.MustCompile(`/league/bots/(\d+)`).FindStringSubmatch(c.logged())[1]
			if text, _ := host.try("GET", own, ""); strings.Contains(string(text), "socket:") {
				t.Errorf("its address is shown: %s", text)
			}

			writeBot(t, dir, "def broken(")
			c.await("paused until the file loads")
			host.await(own, func(r reply) bool { return r.Status == "paused" })

			// It goes in the middle of its games, which then do not count.
			writeBot(t, dir, "import time\ndef move(state):\n    open('thinking', 'w')\n    time.sleep(4)\n    return 'up'\n")
			c.await("Reloaded bot.py")
			host.await("/league", func(r reply) bool {
				_, err := os.Stat(filepath.Join(dir, "thinking"))
				return err == nil && r.Running > 0
			})
			c.kill()
			host.await(own, func(r reply) bool { return r.Status == "paused" })
			host.drain()
			if text, err := host.try("GET", own+"/games?limit=100", ""); err != nil || strings.Contains(string(text), `"fault"`) || strings.Contains(string(text), `"timeout"`) {
				t.Errorf("%v: %s", err, text)
			}

			writeBot(t, dir, goesUp)
			again := connectFrom(t, dir, link, "bot.py")
			again.await("Fern is connected")
			again.await("/watch/")
			connectFrom(t, dir, link, "simple").await("Fern is connected")
			again.await("connected from somewhere else")
			host.ask("POST", own+"/token", "")
			connectFrom(t, dir, link, "simple", "--code", "cobra").await("entered already") // as the stored token is dropped
			if _, err := host.try("POST", "/bots", `{"name":"Thief","url":"socket://127.0.0.1:1/KEY"}`); !strings.Contains(fmt.Sprint(err), "is not a bot's URL") {
				t.Errorf("a tunnel's address gave %v", err)
			}
		})
	}
}

func TestAConnectedBotSitsInARoomUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	_, link := spawnServe(t, "COIL_DATA="+t.TempDir())
	text, err := hostOf{t, link}.try("POST", "/rooms", `{"settings":{"tickMs":20,"wins":1,"size":8}}`)
	var room struct{ Code string }
	if err = errors.Join(err, json.Unmarshal(text, &room)); err != nil {
		t.Fatal(err)
	}
	owner, _, err := websocket.Dial(t.Context(), link+"/api/v1/snake/rooms/"+room.Code+"/socket", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer owner.CloseNow()
	send := func(message string) {
		if err := owner.Write(t.Context(), websocket.MessageText, []byte(message)); err != nil {
			t.Fatal(err)
		}
	}
	if _, _, err := owner.Read(t.Context()); err != nil { // the snapshot, so that the owner is player 1
		t.Fatal(err)
	}
	dir := t.TempDir()
	connectFrom(t, dir, link+"/r/NOSUCHROOM", "simple").await("there is no room")
	c := connectFrom(t, dir, link+"/r/"+room.Code, "simple")
	c.await("Fern is connected")
	send(`{"type":"start"}`)
	c.await("/watch/")
	send(`{"type":"remove","player":2}`)
	c.await("removed from the room")
}
