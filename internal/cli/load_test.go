package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestLoadReportsOnAServer(t *testing.T) {
	t.Parallel()
	link := startServe(t, "--addr", "127.0.0.1:0", "--jobs", "1")
	run := func(args ...string) string {
		var stdout strings.Builder
		if status := Run(t.Context(), append([]string{"load", link, "--seconds", "1"}, args...), nil, &stdout, t.Output()); status != 0 {
			t.Fatalf("exit status %d", status)
		}
		return stdout.String()
	}
	var report map[string]float64
	text := run("--players", "8", "--json")
	if err := json.Unmarshal([]byte(text), &report); err != nil || report["players"] != 8 || !strings.Contains(text, `"dropped": 0`) || !strings.Contains(text, `"late_p99_ms"`) {
		t.Errorf("got %s (%v)", text, err)
	}
	if text := run("--players", "3", "--arena"); !strings.Contains(text, "3 got in, 0 turned away, 0 dropped") {
		t.Errorf("got %s", text)
	}

	checkRefused(t, "the server's URL is missing", "load")
	checkRefused(t, "--players is 0", "load", link, "--players", "0")
	checkRefused(t, "--seconds is NaN", "load", link, "--seconds", "NaN")
	checkRefused(t, "--max-players is 0", "serve", "--max-players", "0")
}
