package room

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/testkit/livetest"
	"github.com/coil-arena/coil/snake"
)

func TestAJammedRoomHoldsUpNoOtherAndLosesNoMessage(t *testing.T) {
	hub := newTable(t).hub
	t.Cleanup(func() { hub.Close() })
	enter := func() (*Room, livetest.Client) {
		r, err := hub.Open(Friends, SettingsChange{})
		if err != nil {
			t.Fatal(err)
		}
		return r, livetest.Dial(t, func(s live.Socket) live.Presence { return r.Join(live.Guest{Token: "Ann"}, s) })
	}
	slow, ann := enter()
	_, bystander := enter()
	livetest.CheckJam(&slow.session.Inbox, ann, bystander)
}

// If either call waited, synctest would report a deadlock.
func TestNeitherTheKeeperNorTheHostWaitsForAJammedRoom(t *testing.T) {
	inRoom(t, Friends, `{"wins":1}`, func(t *table) {
		ann, bob := t.duel(headingForWalls)
		t.wait(countdownLength + time.Second)
		release := livetest.Jam(&t.room.session.Inbox)
		t.shelf.done[0](errors.New("the disk is full"))
		t.shelf.done[0](nil)
		bob.client.Expel(live.Goodbye{Code: "banned"})
		release()
		t.wait(0)
		t.check("afterwards", []any{ann.Saved, bob.goodbye}, []any{wireSaved{Game: t.shelf.rounds[0].Header.ID}, "banned"})
	})
}

func TestARoomThatIsLateThroughItsOwnWorkTurnsNobodyAway(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		t.duel(openField)
		t.wait(countdownLength)
		var noted []time.Duration
		t.room.gauge.Observe(func(late time.Duration) { noted = append(noted, late) })
		for range 10 {
			t.stall(250 * time.Millisecond)
		}
		t.check("overloaded", t.room.gauge.Overloaded(), false)
		t.wait(time.Second)
		if len(noted) == 0 || slices.Max(noted) > 0 {
			t.Errorf("the gauge heard of %v, and should have only of the punctual ticks afterwards", noted)
		}
	})
}

func TestARoundEndsOnceItsHazardsPassTheLimit(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, _ := t.duel(openField)
		pile := func(layers int) {
			t.inside(func(r *Room) {
				b := r.round.game.Board()
				b.Hazards = slices.Repeat([]snake.Point{{}}, layers)
				r.round.game = game.New(game.WithPosition(b, 0), game.WithRuleset(r.round.game.Ruleset())).Start()
			})
			t.wait(testTick)
		}
		t.wait(countdownLength)
		pile(maxHazards)
		t.check("at the limit", ann.Phase.Name, playing)
		pile(maxHazards + 1)
		t.check("past it", []any{ann.Phase.Name, ann.Phase.Reason}, []any{roundOver, endHazards})
	})
}

func TestLongInputGetsAShortError(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		long := strings.Repeat("x", 4000)
		ann := t.joinAs(live.Guest{Token: "Ann", Name: strings.Repeat(long, 15)})
		ann.checkError("the name has 60000 bytes, but may have at most 24 characters")
		for _, format := range []string{`{"type":%q}`, `{%q:1}`, `{"type":"settings","settings":{"map":%q}}`, `{"type":"bot","bot":%q}`} {
			ann.send(format, long)
			if len(ann.errors) != 1 || len(ann.errors[0]) > 1000 {
				t.Errorf("%s got %q", format, ann.errors)
			}
			ann.errors = nil
		}
	})
}
