package sanitize

import "testing"

func TestOnlyNamesThatASpreadsheetWouldChangeAreMarked(t *testing.T) {
	for _, name := range []string{"=1+1", " +x", "-x", "@x", "007", "1E-5", "50%", "1/2", "1.2.3", "Mar 1", "TRUE", "12:30"} {
		if got := Cell(name); got != "'"+name {
			t.Errorf("%q became %q", name, got)
		}
	}
	for _, name := range []string{"simple", "127.0.0.1:8000", "localhost:8000", "v2", "Maple", "3 snakes"} {
		if got := Cell(name); got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
}
