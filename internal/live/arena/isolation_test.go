package arena

import (
	"testing"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/testkit/livetest"
)

func TestAJammedArenaHoldsUpNoOtherAndLosesNoMessage(t *testing.T) {
	hub := NewHub(Terms{Side: 60, Places: 1}, func(Score) {}, new(overload.Gauge), func(err error) { t.Error(err) })
	t.Cleanup(func() { hub.Close(false) })
	enter := func(token string) livetest.Client {
		return livetest.Dial(t, func(s live.Socket) live.Presence { return hub.Join(live.Guest{Token: token}, 0, s) })
	}
	ann, bystander := enter("Ann"), enter("Bob")
	livetest.CheckJam(&hub.all()[0].session.Inbox, ann, bystander)
}
