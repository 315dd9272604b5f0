package main

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	const text = "| `snake/` | one snake |\n| `internal/live/room/` | live rooms |\n"
	for imports, want := range map[string]string{
		"~snake fmt\n~internal/live/room ~snake\n": "",
		"~snake ~internal/live/room\n":             "~snake imports ~internal/live/room, which docs/architecture.md lists below it",
		"~league ~snake\n":                         "~league is not listed in docs/architecture.md",
	} {
		problems := check(text, strings.ReplaceAll(imports, "~", module))
		if got := strings.ReplaceAll(strings.Join(problems, "\n"), module, "~"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
