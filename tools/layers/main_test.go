package main

import (
	"strings"
	"testing"
)

func TestOnlyLowerLayersMayBeImported(t *testing.T) {
	for imports, want := range map[string]string{
		"internal/live/room internal/live rules": "",
		"rules game":                             "rules imports game",
		"internal/live/room internal/store":      "room imports internal/store",
		"internal/store internal/store/leaguedb": "store imports internal/store/leaguedb",
		"internal/utilities":                     "is in no layer",
	} {
		got := strings.ReplaceAll(strings.Join(check(module+strings.ReplaceAll(imports, " ", " "+module)+" fmt"), ""), module, "")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", imports, got)
		}
	}
}
