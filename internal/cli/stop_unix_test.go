//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
)

func TestSIGTERMSavesARoundEvenIfASecondCutsTheWaitShort(t *testing.T) {
	t.Parallel()
	environment := []string{"COIL_DATA=" + t.TempDir(), "COIL_LOG_FORMAT=json", "COIL_DRAIN=1h"}
	coil, link := spawnServe(t, environment...)
	const room = "/rooms/BCDFGHJKMN"
	hostOf{t, link}.ask("PUT", room, `{"mode":"solo","settings":{"tickMs":20,"wrap":true,"size":48,"roundSeconds":0}}`)
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {"coil_guest=anns-secret-cookie"}}}
	conn, _, err := websocket.Dial(t.Context(), link+"/api/v1/snake"+room+"/socket", options) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow()
	await := func(text string) {
		for message := []byte{}; !strings.Contains(string(message), text); {
			if _, message, err = conn.Read(t.Context()); err != nil {
				t.Fatalf("waiting for %s: %v", text, err)
			}
		}
	}
	await(`{"turn":1,`)
	_ = coil.Process.Signal(syscall.SIGTERM)
	await(`"type":"stopping"`)
	for range 40 {
		await(`{"turn":`)
	}
	_ = coil.Process.Signal(syscall.SIGTERM)
	await(`"code":"shutdown"`)
	conn.CloseRead(t.Context())
	if err := coil.Wait(); err != nil {
		t.Error(err)
	}

	var logged []string
	for line := range strings.Lines(coil.logged()) {
		var entry struct{ Time, Level, Msg string }
		if json.Unmarshal([]byte(line), &entry) != nil || entry.Time == "" {
			t.Errorf("this is no JSON entry: %s", line)
		}
		logged = append(logged, entry.Level+" "+entry.Msg)
	}
	if got := fmt.Sprint(logged); !strings.Contains(got, "INFO stopping") || !strings.Contains(got, "WARN rounds did not finish") {
		t.Errorf("got %s", got)
	}

	_, link = spawnServe(t, environment...)
	hostOf{t, link}.ask("GET", room, "")
	if games, err := (hostOf{t, link}).try("GET", "/games", ""); !strings.Contains(string(games), `"solo"`) {
		t.Errorf("got %s, %v", games, err)
	}
}

func TestClosingTheTerminalKeepsTheRooms(t *testing.T) {
	t.Parallel()
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("skipped: under nohup, a child ignores SIGHUP too")
	}
	data := "COIL_DATA=" + t.TempDir()
	coil, link := spawnServe(t, data)
	hostOf{t, link}.ask("PUT", "/rooms/BCDFGHJKMN", `{}`)
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {"coil_guest=anns-secret-cookie"}}}
	conn, _, err := websocket.Dial(t.Context(), link+"/api/v1/snake/rooms/BCDFGHJKMN/socket", options) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow()
	// The shell and the system each send one.
	for err == nil {
		_, _, err = conn.Read(t.Context())
		_ = coil.Process.Signal(syscall.SIGHUP)
	}
	if err := coil.Wait(); err != nil {
		t.Error(err)
	}
	_, link = spawnServe(t, data)
	hostOf{t, link}.ask("GET", "/rooms/BCDFGHJKMN", "")
}
