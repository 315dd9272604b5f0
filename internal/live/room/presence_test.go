package room

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

func TestAReloadGetsTheSameSnakeBackAlive(t *testing.T) {
	inRoom(t, Friends, `{"turnSeconds":60}`, func(t *table) {
		ann, bob := t.duel(`
			. . > > A
			. . . . .
			. . . . .
			> B . . *`)
		t.wait(countdownLength)
		ann.drop()
		t.check("Ann is shown as away", bob.Players[0].Away, true)
		bob.steer("e")

		back := t.join("Ann")
		t.check("player, owner and names", []any{back.You, back.Owner, bob.names()}, []any{ann.You, ann.You, []string{"Ann", "Bob"}})
		t.check("her snake, steered off the wall", back.Board.Snakes[0], wireSnake{Health: 100, Player: ann.You, Body: [][2]int{{4, 1}, {4, 0}, {3, 0}}})
		back.steer("w")
		bob.steer("e")
		t.wait(testTick)
		t.check("her path", bob.path(0), "sw")
		bob.checkAgainstSnapshot()
	})
}

func TestANewerTabTakesOver(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		old, newer := t.join("Ann"), t.join("Ann")
		t.check("the old tab", old.goodbye, "replaced")
		old.send(`{"type":"leave"}`)
		old.drop()
		t.check("players", newer.Players, []wirePlayer{{ID: old.You, Name: "Ann"}})
	})
}

func TestSomebodyWhoStaysAwayLeavesNoGhost(t *testing.T) {
	inRoom(t, Friends, `{"turnSeconds":60}`, func(t *table) {
		ann, bob := t.duel(openField)
		ann.drop()
		t.wait(ownerGrace - time.Second)
		t.check("owner within the grace", bob.Owner, ann.You)
		t.wait(time.Second)
		t.check("owner after it", bob.Owner, bob.You)
		t.wait(seatGrace - ownerGrace)
		t.check("names", bob.names(), []string{"Bob"})
		t.check("her snake", bob.Board.Snakes[0].Out, &live.Death{Player: ann.You, Cause: "forfeit"})
	})
}

func TestAnEmptyRoomPausesWaitsAndThenCloses(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, bob := t.duel(openField)
		ann.drop()
		bob.drop()
		t.wait(idleLimit - time.Second)
		bob = t.join("Bob")
		t.wait(ownerGrace / 2)
		t.check("the room", []any{bob.Phase.Name, bob.Board.Turn, bob.Owner, bob.names()}, []any{paused, 0, ann.You, []string{"Ann", "Bob"}})

		bob.drop()
		t.wait(idleLimit + time.Second)
		_, open := t.hub.Find(t.room.Code())
		t.check("open and goodbye", []any{open, t.join("Cy").goodbye}, []any{false, "closed"})
	})
}

func TestTheNextPersonTakesOverFromAnOwnerWhoLeaves(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann := t.join("Ann")
		ann.send(`{"type":"bot","bot":"simple"}`)
		bob, cy := t.join("Bob"), t.join("Cy")
		ann.send(`{"type":"leave"}`)
		t.check("goodbye and owner", []any{ann.goodbye, cy.Owner}, []any{"left", bob.You})
	})
}

func TestOnlyTheOwnerRunsTheRoom(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, bob := t.join("Ann"), t.join("Bob")
		for _, command := range []string{
			`{"type":"start"}`, `{"type":"stop"}`, `{"type":"bot","bot":"simple"}`,
			`{"type":"settings","settings":{"wins":1}}`, `{"type":"remove","player":1}`,
		} {
			bob.send("%s", command)
			bob.checkError("only the room's owner")
		}
		ann.send(`{"type":"remove","player":%d}`, bob.You)
		t.check("after the kick", []any{bob.goodbye, t.join("Bob").goodbye, ann.names()}, []any{"kicked", "kicked", []string{"Ann"}})
	})
}

func TestSixteenSitAndTheRestWatch(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		for i := range maxPresent {
			t.join(fmt.Sprint("P", i))
		}
		owner := t.people[0]
		t.check("one too many", t.join("Late").goodbye, "full")
		owner.send(`{"type":"bot","bot":"simple"}`)
		owner.checkError("all 16 seats are taken")

		t.people[3].send(`{"type":"watch"}`)
		t.people[3].send(`{"type":"play"}`)
		t.check("asking for a seat queues", owner.Players[3].Queued, true)
		colors := map[int]bool{}
		for i, p := range owner.Players {
			t.check(p.Name+" watches", p.Watching, i == 3 || i > 16)
			colors[p.Color] = colors[p.Color] || !p.Watching
		}
		for color := range maxSeated {
			t.check(fmt.Sprint("colour ", color, " is in use"), colors[color], true)
		}
	})
}

func TestABotGivesItsSeatToAPersonBetweenRounds(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann := t.join("Ann")
		for range 15 {
			ann.send(`{"type":"bot","bot":"simple"}`)
		}
		t.check("Bob, in the lobby", t.join("Bob").Players[15].Watching, false)
		ann.send(`{"type":"start"}`)
		t.check("Cy, during a round", t.join("Cy").Players[16].Queued, true)
		ann.send(`{"type":"stop"}`)
		t.check("afterwards", []any{len(ann.Players), ann.Players[15].Name, ann.Players[15].Watching}, []any{16, "Cy", false})
	})
}

func TestNamesAndColoursAreUnique(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann := t.joinAs(live.Guest{Token: "1", Name: "Ann", Color: 5})
		twin := t.joinAs(live.Guest{Token: "2", Name: " ann ", Color: 5})
		t.check("players", twin.Players, []wirePlayer{{ID: 1, Name: "Ann", Color: 5}, {ID: 2, Name: "ann 2", Color: 0}})

		twin.send(`{"type":"profile","name":"ANN"}`)
		twin.checkError("the name ANN is taken")
		twin.send(`{"type":"profile","name":"you"}`)
		twin.checkError("the name you is taken")
		twin.send(`{"type":"profile","name":"Bea","color":5}`)
		twin.checkError("already has that colour")
		t.check("a refused change changes nothing", ann.names(), []string{"Ann", "ann 2"})
		twin.send(`{"type":"profile","name":"Bea","color":15}`)
		t.check("Bea", ann.Players[1], wirePlayer{ID: 2, Name: "Bea", Color: 15})

		long := t.joinAs(live.Guest{Token: "3", Name: strings.Repeat("é", 25), Color: 99})
		long.checkError("has 25 characters, but may have at most 24")
		t.check("they get in under a made-up name", len(long.Players[2].Name) < 10, true)
	})
}
