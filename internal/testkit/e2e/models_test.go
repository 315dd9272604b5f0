package e2e

import (
	"os"
	"strings"
	"testing"
)

// The client's unit tests run in Chromium too, so that testing needs no Node.
func TestModels(t *testing.T) {
	t.Parallel()
	script, err := os.ReadFile("testdata/models.js")
	if err != nil {
		t.Fatal(err)
	}
	p := desktop(t, startSite(t).URL)
	failures := eval[[]string](p, `(async () => {%s; return run()})()`, strings.Replace(string(script), "export ", "", 1))
	for _, failure := range failures {
		t.Error(failure)
	}
}
