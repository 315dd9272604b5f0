package battlesnake

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
)

func TestARequestIsEncodedAsItsTagsSay(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		r := rapid.Make[Request]().Draw(t, "request")
		if want, err := json.Marshal(r); err != nil || string(r.appendJSON(nil)) != string(want) {
			t.Fatalf("got\n%s\nwant\n%s", r.appendJSON(nil), want)
		}
	})
}
