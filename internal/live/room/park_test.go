package room

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

// restart parks the room, and restores it in a new hub. Close that one too.
func (t *table) restart() *table {
	t.Helper()
	t.hub.Drain()
	parked := t.hub.Close()
	t.wait(0)
	return restore(t.T, t.room.Code(), parked[t.room.Code()])
}

func restore(t *testing.T, code string, state []byte) *table {
	t.Helper()
	next := newTable(t)
	var err error
	if next.room, err = next.hub.Restore(code, state); err != nil {
		t.Fatal(err)
	}
	return next
}

func (p *person) wins() map[string]int {
	wins := map[string]int{}
	for _, player := range p.Players {
		wins[player.Name] = player.Wins
	}
	return wins
}

func TestADrainLetsTheRoundEndAndTheMatchGoesOnAfterIt(t *testing.T) {
	inRoom(t, Friends, `{"wins":3}`, func(t *table) {
		ann, bob := t.duel(openField)
		t.hub.Drain()
		_, running := t.hub.Count()
		t.check("running", running, 1)
		bob.steer("s")
		t.wait(time.Minute)
		_, running = t.hub.Count()
		t.check("running later", running, 0)
		t.check("saved rounds", len(t.shelf.rounds), 1)
		ann.send(`{"type":"start"}`)
		ann.checkError("the server is stopping")

		t = t.restart()
		defer t.hub.Close()
		t.check("the goodbye", bob.goodbye, "shutdown")
		bob = t.join("Bob")
		t.check("the phase", []any{bob.Phase.Name, bob.Phase.Reason}, []any{lobby, endShutdown})
		ann = t.join("Ann")
		t.check("once both are back", []any{bob.Phase.Name, bob.Phase.Round}, []any{countdown, 2})
		t.check("wins", bob.wins(), map[string]int{"Ann": 1, "Bob": 0})
		t.check("the owner", bob.Owner, ann.You)
		t.check("settings", bob.Settings.TickMs, 100)
	})
}

func TestARoundThatOutlastsTheDrainIsSavedAndPlayedAgain(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		t.duel(openField)
		t.wait(10 * time.Second)
		next := t.restart()
		defer next.hub.Close()
		t.check("saved rounds", len(t.shelf.rounds), 1)
		next.join("Ann")
		t.check("the round", next.join("Bob").Phase.Round, 1)
	})
}

func TestARestartLetsNobodyInWhoWasKeptOut(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		t.join("Ann").send(`{"type":"remove","player":%d}`, t.join("Bob").You)
		t = t.restart()
		defer t.hub.Close()
		t.check("the kicked", t.join("Bob").goodbye, "kicked")
	})
	inRoom(t, Solo, `{}`, func(t *table) {
		t.join("Ann")
		t = t.restart()
		defer t.hub.Close()
		t.check("a stranger", t.join("Bob").goodbye, "private")
		t.check("its player", t.join("Ann").Phase.Name, countdown)
	})
}

func TestAParkedRoomHoldsNoSecret(t *testing.T) {
	inRoom(t, Bots, `{}`, func(t *table) {
		t.joinAs(live.Guest{Token: "her cookie", Name: "Ann"})
		t.hub.Drain()
		state := string(t.hub.Close()[t.room.Code()])
		if !strings.Contains(state, `"Ann"`) || strings.Contains(state, "her cookie") || strings.Contains(state, t.room.Code()) {
			t.Errorf("got %s", state)
		}
	})
}

// The sample is of the stored format, so it must never change.
func TestAStoredRoomOpens(t *testing.T) {
	state, err := os.ReadFile("testdata/parked.json")
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		tbl := restore(t, "BCDFGHJKMN", state)
		defer tbl.hub.Close()
		ann := tbl.join("Ann")
		tbl.check("wins", ann.wins(), map[string]int{"Ann": 2, "Sid": 1})
		tbl.check("the match", []any{ann.Phase.Name, ann.Phase.Round, ann.Settings.Wins, ann.Owner}, []any{countdown, 4, 5, ann.You})
		tbl.check("the kicked", tbl.join("Bob").goodbye, "kicked")
	})
}
