package sanitize

import (
	"fmt"
	"testing"
)

func TestCleanText(t *testing.T) {
	for text, want := range map[string]string{
		"<b>hi</b>":          "<b>hi</b>",
		"  a\r\n\tb\u2028c ": "a b c",
		"\x1b[2Jx\x00":       "[2Jx",
		"a\u202eb\u2066":     "ab",
		"👩\u200d💻 שלום":      "👩\u200d💻 שלום",
		" \u200b\u3164 ":     "the name is empty",
		"0123456789x":        "the name has 11 characters, but may have at most 10",
	} {
		got, err := Clean("name", text, 10)
		if err != nil {
			got = fmt.Sprint(err)
		}
		if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
