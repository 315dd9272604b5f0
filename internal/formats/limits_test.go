package formats

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

const (
	recordHeader = `{"coil":1,"width":5,"height":5,"ruleset":"solo","solo":true,"wrap":true,"map":"standard","players":[{"id":"a","name":"Ann"}]}` + "\n"
	recordStart  = recordHeader + `{"snakes":[{"seat":0,"health":50,"body":[[1,0],[0,0]]}]}` + "\n"
)

func many(item string, n int) string { return strings.Repeat(item+",", n-1) + item }

// floods are the lists whose items take the most memory for the least text.
func floods(n int) []string {
	empty := many("{}", n)
	return []string{
		`{"coil":1,"players":[` + empty + `]}`,
		recordHeader + `{"snakes":[` + empty + `]}`,
		`{"board":{"snakes":[` + empty + `]}}`,
		`{"payload":{"BOARD":{"snakes":[` + empty + `]}}}`,
		`{"frames":[{"Snakes":[` + empty + `]}]}`,
		`{"frames":[` + many("1", 3*n) + `]}`,
		`{'state':{'board':{'snakes':[` + empty + `]}}}`,
	}
}

// checkMemory goes by the unpacked text. Each line takes a decoder, and a text board may ask for a million repeats.
func checkMemory(t *testing.T, text string, read func()) {
	t.Helper()
	unpacked, _ := gamefile.ReadText(strings.NewReader(text), gamefile.MaxFileBytes)
	extra := 4 << 10 * (jsonscan.Newlines(unpacked) + strings.Count(string(unpacked), `{"`))
	if !hasJSON(unpacked) {
		extra += 200 << 20
	}
	memtest.CheckWith(t, extra, len(unpacked), read)
}

func TestListsAreCountedBeforeTheyTakeMemory(t *testing.T) {
	for _, text := range floods(300_000) {
		for _, hints := range []gamefile.Hints{{}, {GuestBytes: 32 << 20}} {
			var err error
			taken := memtest.Allocated(func() { _, err = Read(t.Context(), "f", strings.NewReader(gzipped(text)), hints) })
			if !strings.Contains(fmt.Sprint(err), "has too many items") || taken > 12*len(text) {
				t.Errorf("%.40s: got %v, for %d bytes of memory", text, err, taken)
			}
		}
	}
}

func TestOnlyAGuestsFileIsHeldToWhatGamesLeadTo(t *testing.T) {
	long := strings.Repeat("a", 2000)
	for want, text := range map[string]string{
		"2000 pieces of food":     recordStart + `{"food":{"add":[` + many("[1,1]", 2000) + `]}}`,
		"20000 parts of snakes":   "> A .\nA: length=20000",
		"5000 layers of hazard":   edit(t, request(t), `"hazards": [`, `"hazards": [`+many(`{"x":0,"y":0}`, 4998)+","),
		"a note has 2000 bytes":   edit(t, recordStart, `"players"`, `"notes":["`+long+`"],"players"`),
		"author or look has 2000": edit(t, recordStart, "Ann", long),
		"a shout or a fault has":  recordStart + `{"snakes":[{"seat":0,"shout":"` + long + `"}]}`,
		"1 MB for a text board":   "> A ." + strings.Repeat("\n", 2<<20),
		"over 100000 turns":       recordStart + strings.Repeat("{}\n", 100_001),
		"takes over 64 MB":        edit(t, recordStart, `"width":5,"height":5`, `"width":99,"height":99`, "[0,0]", many("[0,0]", 70_000)) + strings.Repeat(`{"snakes":[{"seat":0,"body":[`+many("[1,1]", 70_000)+`]}]}{"snakes":[{"seat":0,"body":[[0,0]]}]}`, 60),
	} {
		read(t, text)
		if _, err := Read(t.Context(), "f", strings.NewReader(text), gamefile.Hints{GuestBytes: 32 << 20}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := played(t, "standard", "standard", 3)
	for _, text := range []string{recordStart, g.log(t), g.export(t, "game")} {
		if _, err := Read(ctx, "f", strings.NewReader(text), gamefile.Hints{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%.30s: got %v", text, err)
		}
	}
}
