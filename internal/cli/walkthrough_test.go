package cli

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// TestTheWalkthrough follows docs/authors/walkthrough.md: it runs each sh block, applies each
// diff block to bot.go, and looks for each text block in the last command's output.
func TestTheWalkthrough(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the walk-through is written for a POSIX shell")
	}
	page, err := os.ReadFile("../../docs/authors/walkthrough.md")
	if err != nil {
		t.Fatal(err)
	}
	w := walk{T: t, dir: t.TempDir()}
	if err := os.CopyFS(filepath.Join(w.dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("localhost:8001", freeAddress(t), "localhost:8002", freeAddress(t)).Replace(string(page))
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(text, -1)
	for _, block := range blocks {
		map[string]func(string){"sh": w.run, "diff": w.patch, "text": w.expect}[block[1]](block[2])
	}
	if !strings.HasSuffix(w.output, "new is stronger\n") {
		t.Errorf("it ends with\n%s", w.output)
	}
}

func freeAddress(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

type walk struct {
	*testing.T
	dir, output string
}

func (w *walk) run(block string) {
	for line := range strings.Lines(block) {
		line, inBackground := strings.CutSuffix(strings.TrimSpace(line), "&")
		line, status, _ := strings.Cut(line, "# exit status ")
		// On a busy machine a bot could time out, which would change the games.
		line = regexp.MustCompile(`^coil (match|test --bot \S+)`).ReplaceAllString(line, "$0 --timeout 60000")
		cmd := exec.CommandContext(w.Context(), "sh", "-c", "exec "+line)
		if cmd.Dir = w.dir; inBackground {
			if err := cmd.Start(); err != nil {
				w.Fatal(err)
			}
			w.Cleanup(func() { _ = cmd.Wait() })
			continue
		}
		var log strings.Builder
		cmd.Stderr = &log
		output, err := cmd.Output()
		if w.output = string(output); status == "" && err != nil || status != "" && fmt.Sprint(err) != "exit status "+status {
			w.Fatalf("%s: %v\n%s%s", line, err, output, log.String())
		}
	}
}

// patch takes a block of added lines, and then the line that they go before.
func (w *walk) patch(block string) {
	path := filepath.Join(w.dir, "bot.go")
	source, err := os.ReadFile(path)
	before := regexp.MustCompile(`(?m)^(\+.*\n| )`).ReplaceAllString(block, "")
	after := regexp.MustCompile(`(?m)^.`).ReplaceAllString(block, "")
	if err != nil || !strings.Contains(string(source), before) {
		w.Fatalf("the diff does not apply: %v", err)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(source), before, after, 1)), 0o600); err != nil {
		w.Fatal(err)
	}
}

func (w *walk) expect(block string) {
	steady := func(text string) string {
		return strings.Join(strings.Fields(regexp.MustCompile(`[\d.]+ ms`).ReplaceAllString(text, "")), " ")
	}
	for part := range strings.SplitSeq(block, "…") {
		if !strings.Contains(steady(w.output), steady(part)) {
			w.Errorf("the page shows\n%s\nbut the output is\n%s", part, w.output)
		}
	}
}
