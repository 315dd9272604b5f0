package cli

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func TestMain(m *testing.M) {
	testscript.Main(pgtest.Stopping{M: m}, map[string]func(){
		"coil":        Main,
		"bare-client": bareClient,
		// Stands in for the browser on Linux, and notes the link.
		"xdg-open": func() { _ = os.WriteFile("opened", []byte(os.Args[1]+"\n"), 0o600) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: scriptCommands,
	})
}

var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	// exits STATUS PROGRAM ARG...
	"exits": func(ts *testscript.TestScript, _ bool, args []string) {
		status := 0
		if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
			status = exit.ExitCode()
		}
		if strconv.Itoa(status) != args[0] {
			ts.Fatalf("exit status %d, want %s", status, args[0])
		}
	},
	// bot VARIABLE BEHAVIOUR serves a bot, and sets the variable to its address.
	"bot": func(ts *testscript.TestScript, _ bool, args []string) {
		server := httptest.NewServer(testBot(args[1]))
		ts.Defer(server.Close)
		ts.Setenv(args[0], strings.TrimPrefix(server.URL, "http://"))
	},
	// await FILE TEXT waits for a program in the background to write the text.
	"await": func(ts *testscript.TestScript, _ bool, args []string) {
		poll := time.NewTicker(10 * time.Millisecond)
		defer poll.Stop()
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); <-poll.C {
			if text, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(text), args[1]) {
				return
			}
		}
		ts.Fatalf("%s never had %q", args[0], args[1])
	},
}

// testBot answers every move with its behaviour, unless that is one of those below.
func testBot(behaviour string) http.HandlerFunc {
	var requests atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		switch n := requests.Add(1); {
		case behaviour == "down", behaviour == "late" && n < 3, behaviour == "mortal" && n > 40:
			panic(http.ErrAbortHandler)
		case behaviour == "html":
			fmt.Fprint(w, "<html>Welcome</html>")
		case path.Base(r.URL.Path) != "move":
			fmt.Fprint(w, `{"color":"\u001b[2J"}`)
		case behaviour == "hang":
			<-r.Context().Done()
		case behaviour == "late", behaviour == "mortal":
			fmt.Fprint(w, `{"move":"up"}`)
		default:
			fmt.Fprint(w, behaviour)
		}
	}
}
