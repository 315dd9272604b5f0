package arena

import (
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

func TestAFullArenaOpensAnother(t *testing.T) {
	inHub(t, Terms{Side: 60, Places: 2}, func(v *venue) {
		ann, bob, cy := v.join("Ann"), v.join("Bob"), v.join("Cy")
		v.check("arenas", []int{ann.Arena, bob.Arena, cy.Arena}, []int{1, 1, 2})
		ann.send(`{"type":"leave"}`)
		v.check("Cy's, after a reload", v.join("Cy").Arena, 2)
		v.check("that of a friend with his link", v.joinAs(live.Guest{Token: "Di"}, 2).Arena, 2)
		v.check("that of one friend too many", v.joinAs(live.Guest{Token: "Ed"}, 2).Arena, 1)
		v.check("one who wishes for none that there is", v.joinAs(live.Guest{Token: "Flo"}, 99).Arena, 3)
		v.check("a newcomer to a full server", v.joinAs(live.Guest{Token: "Gus", ReturnOnly: true}, 0).goodbye, "busy")
	})
}

func TestASnakeOutlivesAReloadButNotALongAbsence(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		v.join("Ann")
		v.stage(heading(snake.East, 236, 50, 4))
		first, ann := v.people[0], v.join("Ann")
		v.check("the first tab", first.goodbye, "replaced")
		ann.client.Disconnect()
		v.wait(awayLimit - time.Second)
		ann = v.join("Ann")
		v.wait(tickLength)
		v.check("her length, though she was heading for the wall", len(ann.own().Cells), 4)

		ann.client.Disconnect()
		v.wait(awayLimit + time.Second)
		v.check("scores", v.kept, []Score{{Token: "Ann", Name: "Ann", Length: 4}})
		v.check("whether she is somebody new", v.join("Ann").You != ann.You, true)
	})
}

func TestTheIdleAreDroppedAndAnEmptyArenaSleeps(t *testing.T) {
	inHub(t, Terms{Side: 60, Places: 9, Bots: 3}, func(v *venue) {
		ann, bob := v.join("Ann"), v.join("Bob")
		for range idleLimit/time.Second + 1 {
			bob.send(`{"type":"ping"}`)
			ann.circle(time.Second)
		}
		v.check("goodbyes", []string{ann.goodbye, bob.goodbye}, []string{"", "idle"})

		ann.send(`{"type":"leave"}`)
		time.Sleep(time.Hour)
		cy := v.join("Cy")
		v.wait(tickLength)
		v.check("turns in an hour alone, and two since", cy.turn-ann.turn, 3)
	})
}

func TestAStalledClientIsDroppedAndSlowsNobody(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		ann, bob := v.join("Ann"), v.join("Bob")
		v.wait(time.Second)
		before := ann.turn
		bob.stalled = true
		v.wait(35 * time.Second)
		bob.stalled = false
		v.wait(0)
		v.check("Ann's turns and Bob's goodbye", []any{ann.turn - before, bob.goodbye}, []any{35 * turnsPerSecond, "slow"})
	})
}
