package live

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/coil-arena/coil/internal/testkit/memtest"
	"github.com/coil-arena/coil/snake"
)

func FuzzMessage(f *testing.F) {
	f.Add(`{"type":"steer","dir":"left"}`)
	f.Add(`{"type":"steer","dir":"n","turn":120}`)
	f.Add(`{"type":"profile","name":" A\u202enn\t <b> "}`)
	f.Fuzz(func(t *testing.T, message string) {
		defer memtest.Watch(t, 0, len(message))()
		cmd, err := Decode[struct {
			Type, Dir, Name string
			Turn            int
		}]([]byte(message))
		if key, notKey := ParseKey(cmd.Dir, cmd.Turn); err == nil && notKey == nil && key.Move > snake.West {
			t.Errorf("%q was read as move %d", cmd.Dir, key.Move)
		}
		// A name also comes in the query, where it need not be UTF-8.
		for _, wish := range []string{cmd.Name, message} {
			name, err := CleanName(wish)
			if again, _ := CleanName(name); err == nil && (again != name || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl)) {
				t.Errorf("%q was cleaned to %q, and that to %q", wish, name, again)
			}
		}
	})
}
