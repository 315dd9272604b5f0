package sanitize

import (
	"slices"
	"testing"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`Prüzze "v2" 🧦`:  `Prüzze "v2" 🧦`,
		"a\x1b[2Jb\r\nc": `a\x1b[2Jb\r\nc`,
		"\u009b\u202e":   `\u009b\u202e`,
		"\x9b":           "\ufffd",
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDistinctNumbersRepeatedNames(t *testing.T) {
	got := Distinct([]string{"a", "a-2", "a", "a", "a-3"})
	if want := []string{"a", "a-2", "a-3", "a-4", "a-3-2"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
