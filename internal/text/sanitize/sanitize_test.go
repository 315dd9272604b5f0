package sanitize

import "testing"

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
