package web

import (
	"io/fs"
	"os"
	"os/exec"
	"testing"
)

// The client's unit tests lie beside what they test. This runs them, so that a skip is reported with the others.
func TestTheClientsUnits(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the browser client's unit tests need Node")
	}
	tests, _ := fs.Glob(Files(), "*/*/*.test.js")
	if out, err := exec.CommandContext(t.Context(), "node", append([]string{"--test"}, tests...)...).CombinedOutput(); err != nil || len(tests) == 0 {
		t.Errorf("%v:\n%s", err, out)
	}
}
