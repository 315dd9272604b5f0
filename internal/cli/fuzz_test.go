package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/cli/author"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

func FuzzFlagValues(f *testing.F) {
	for _, text := range []string{"30d,2.5GB", "-5, 10", "expert:20ms,2threads,64MB", "expert:5000nodes", "u:p@localhost:8000/a?b", "10.1.0.0/16", "::1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		defer memtest.Watch(t, 0, len(text))()
		if keep, err := store.ParseKeep(text); err == nil && text != "" && (keep.Age < 0 || keep.Bytes < 0 || keep == store.Keep{}) {
			t.Errorf("--keep is %+v", keep)
		}
		if test, err := author.ParseSPRT(text); err == nil && test.Elo0 >= test.Elo1 {
			t.Errorf("--sprt is %+v", test)
		}
		if b, err := players.Parse(text, players.Options{}); err == nil && players.IsURL(text) != (b.Address != "") {
			t.Errorf("the bot is %+v", b)
		}
		if ranges, err := outbound.ParseRanges([]string{text}); err == nil {
			if again, err := outbound.ParseRanges(strings.Fields(ranges.String())); err != nil || again[0] != ranges[0] {
				t.Errorf("%v was read again as %v (%v)", ranges, again, err)
			}
		}
	})
}

// A series' folder that has been damaged is carried on, or refused.
func FuzzSeriesFolder(f *testing.F) {
	first := f.TempDir()
	if status := Run(f.Context(), []string{"match", "random", "random", "--games", "2", "--seed", "1", "-W", "7", "-H", "7", "--out", first}, nil, io.Discard, f.Output()); status != 0 {
		f.Fatalf("status %d", status)
	}
	plan, _ := os.ReadFile(filepath.Join(first, "series.json"))
	results, _ := os.ReadFile(filepath.Join(first, "series.results"))
	f.Add(plan, results)
	f.Fuzz(func(t *testing.T, plan, results []byte) {
		defer memtest.Watch(t, 256<<20, len(plan)+len(results))() // it plays for a moment
		folder := t.TempDir()
		for name, content := range map[string][]byte{"series.json": plan, "series.results": results} {
			if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		// A plan can name any URL, and any folder to write to.
		if read, _ := runner.ReadPlan(folder); slices.ContainsFunc(read.Bots, players.IsURL) || read.Flags["out"] != nil || read.Flags["resume"] != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		var stderr strings.Builder
		if status := Run(ctx, []string{"match", "--resume", folder, "--games", "2", "--jobs", "1"}, nil, io.Discard, &stderr); status == command.ExitBadUsage && !strings.Contains(stderr.String(), "coil: ") {
			t.Errorf("refused without a reason: %s", &stderr)
		}
	})
}
