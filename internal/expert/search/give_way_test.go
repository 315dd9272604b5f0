package search

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/testkit/livetest"
	"github.com/coil-arena/coil/rules"
)

func TestALongSearchGivesWayToLateTicksAndFindsTheSameMove(t *testing.T) {
	p := drawn(t, rules.Standard(), openDuel)
	synctest.Test(t, func(t *testing.T) {
		var gauge overload.Gauge
		// The bubble's clock moves only while the search waits.
		search := func(nodes int) (Result, time.Duration) {
			began := time.Now()
			return Search(t.Context(), p, Limits{Nodes: nodes, Scheduler: &gauge}), time.Since(began)
		}
		free, waitedFree := search(5000)
		livetest.Overload(&gauge)
		pressed, waited := search(5000)
		_, waitedShort := search(100)
		if waitedFree != 0 || waited < longestPause || waitedShort != 0 || pressed.Move != free.Move || pressed.Depth != free.Depth {
			t.Errorf("it waited %v, %v when pressed and %v when short, for %+v and %+v", waitedFree, waited, waitedShort, free, pressed)
		}
	})
}
