//go:build unix

package process

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestAnArgumentIsAFileUnlessItIsAURL(t *testing.T) {
	for argument, want := range map[string]bool{
		"bot.py": true, "./bots/a.js@main": true, "../a.mjs@HEAD~1": true, "bots/missing.py": true, "run:go run .": true,
		"simple": false, "localhost:8000": false, "example.com/bot.js": false, "localhost:8000/bot.py": false, "http://bot.py": false, "run:8000": false,
	} {
		if Names(argument) != want {
			t.Errorf("%q: want %t", argument, want)
		}
	}
}

// TestNoProcessOutlivesCoil plays Coil's part in a copy of itself. The bot's own child holds a pipe, which closes when it ends.
func TestNoProcessOutlivesCoil(t *testing.T) {
	if pipe := os.Getenv("HELD_PIPE"); pipe != "" {
		b, _ := New(t.Context(), `run:(echo up; sleep 1000) > "$HELD_PIPE" & wait`, nil)
		_, _ = b.Greet(t.Context())
		return
	}
	pipe := filepath.Join(t.TempDir(), "pipe")
	coil := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	coil.Env = append(coil.Environ(), "HELD_PIPE="+pipe)
	if err := errors.Join(syscall.Mkfifo(pipe, 0o600), coil.Start()); err != nil {
		t.Fatal(err)
	}
	held, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	lines := bufio.NewScanner(held)
	if !lines.Scan() || coil.Process.Kill() != nil || coil.Wait() == nil {
		t.Fatal("the bot did not start, or Coil had ended")
	}
	limit := time.AfterFunc(time.Minute, func() { panic("the bot's child is still running") })
	defer limit.Stop()
	lines.Scan()
}
