package jsonsize

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/testkit/memtest"
)

type wide struct {
	Pad   [1000]byte `json:"-"`
	Parts []int64
}

type inner struct{ Snakes []wide }

type document struct {
	inner
	Small  []int8
	Nested *document       `json:"state"`
	Raw    json.RawMessage `json:"raw"`
	ByName map[string]wide
	Any    any
}

func list(item string, n int) string { return "[" + strings.Repeat(item+" , ", n-1) + item + "]" }

func TestItemsAreChargedByTheirType(t *testing.T) {
	const limit = 100 << 10
	members := strings.Trim(list(`"k":{}`, 101), "[]")
	for text, key := range map[string]string{
		`{"snakes":` + list(`{}`, 100) + `}`:                          "",
		`{"small":` + list(`1`, 5000) + `}`:                           "",
		`{"raw":` + list(`{}`, 5000) + `}`:                            "",
		`{"other":{"snakes":` + list(`{}`, 5000) + `}}`:               "",
		`{"raw":"\"snakes\":` + list(`{}`, 5000) + `"}`:               "",
		`{"snakes":` + list(`{}`, 101) + `}`:                          "snakes",
		`{"snakes":` + list(`1`, 101) + `}`:                           "snakes",
		`{"raw":"\\","SNAKES":` + list(`"]"`, 101) + `}`:              "SNAKES",
		`{"\u0073nakes":` + list(`null`, 101) + `}`:                   "snakes",
		`{"ſnakes":` + list(`[]`, 101) + `}`:                          "ſnakes",
		`{"state":{"state":{"snakes":` + list(`{}`, 101) + `}}}`:      "snakes",
		`{"snakes":` + list(`{"parts":`+list(`1`, 9000)+`}`, 2) + `}`: "parts",
		`{"byName":{` + members + `}}`:                                "byName",
		`{"any":` + list(`{}`, 300) + `}`:                             "any",
	} {
		want := "<nil>"
		if key != "" {
			want = `"` + key + `" has too many items: they would take over 100 KB of memory`
		}
		if got := fmt.Sprint(Check([]byte(text), new(document), limit)); got != want {
			t.Errorf("%.60s: got %s, want %s", text, got, want)
		}
	}
	const want = "the JSON has too many items: they would take over 1 MB of memory"
	if got := fmt.Sprint(Check([]byte(list("1", 20_000)), nil, 1<<20)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(`{"snakes":` + list(`{}`, 5000) + `}`)
	f.Add(`{"state":{"any":[{"a":[1,"\"",{}]}],"byName":{"a":{"parts":[1]}}}}`)
	f.Add(`]},:"\`)
	f.Fuzz(func(t *testing.T, text string) {
		memtest.Check(t, len(text), func() { _ = Unmarshal([]byte(text), new(document), 100<<10) })
	})
}
