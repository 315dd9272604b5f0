//go:build unix

package cli

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/testkit/bottest"
)

func TestAFrozenServerBlamesNoBotButStillTimesOneThatIsSlow(t *testing.T) {
	t.Parallel()
	const timeout = 2 * time.Second
	server, link := spawnServe(t, "COIL_DATA="+t.TempDir())
	h, bots := hostOf{t, link}, bottest.NewStable(t)
	bots.Intercept(func(_ http.ResponseWriter, r *http.Request, call bottest.Call) bool {
		switch {
		case call.Route == "move" && call.Turn == 0:
			// The answer comes only after the thaw, so that a plain deadline would surely be first.
			_ = server.Process.Signal(syscall.SIGSTOP)
			time.Sleep(timeout + timeout/4)
			_ = server.Process.Signal(syscall.SIGCONT)
			time.Sleep(timeout / 20)
		case call.Route == "move" && call.Turn == 1:
			<-r.Context().Done()
		}
		return false
	})
	id := h.ask("POST", "/games", `{"bots":[%q],"ruleset":"solo","seed":1,"timeoutMs":%d}`, bots.Bot("a", 3), timeout.Milliseconds()).ID
	h.await(fmt.Sprint("/games/", id), func(r reply) bool { return r.Status == "finished" })
	for turn, timedOut := range []bool{false, true} {
		if text, err := h.try("GET", fmt.Sprintf("/games/%s/turns/%d", id, turn), ""); err != nil || strings.Contains(string(text), "timed out") != timedOut {
			t.Errorf("turn %d: %s, %v", turn, text, err)
		}
	}
}
