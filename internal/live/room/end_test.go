package room

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

func TestAPanicEndsItsRoomAlone(t *testing.T) {
	for name, bug := range map[string]func(*Room){
		"on its goroutine": func(*Room) { panic("oops") },
		"in a bot's":       func(r *Room) { r.spawn(func() { panic("oops") }) },
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
				var bugs []error
				t.panicked = func(err error) { bugs = append(bugs, err) }
				other := t.room
				cy, _ := t.duel(openField)
				t.room, _ = t.hub.Open(Friends, SettingsChange{TickMs: new(100), Wrap: new(true)})
				ann, _ := t.duel(openField)
				t.wait(10 * time.Second)

				t.inside(bug)
				t.check("the goodbye", ann.goodbye, "crashed")
				t.check("the bugs", fmt.Sprint(bugs), "[panic: oops]")
				t.check("saved rounds", len(t.shelf.rounds), 1)
				_, open := t.hub.Find(t.room.Code())
				t.check("still open", open, false)

				turn := cy.Board.Turn
				t.wait(time.Second)
				t.check("the other room's turn", cy.Board.Turn, turn+10)
				again, err := t.hub.Reopen(strings.ToLower(t.room.Code()), Friends, SettingsChange{})
				t.check("reopened", err == nil && again.Code() == t.room.Code() && again != other, true)
			})
		})
	}
}

func TestCodesAreLongAndDiffer(t *testing.T) {
	seen := map[string]bool{}
	for range 1000 {
		code := randomCode()
		if _, ok := ParseCode(strings.ToLower(code)); !ok || len(code) != 10 || seen[code] {
			t.Fatalf("got %q", code)
		}
		seen[code] = true
	}
	for _, bad := range []string{"", "BCDFG", "BCDFGAJKMN", "BCDFGHJKMNP"} {
		if _, ok := ParseCode(bad); ok {
			t.Errorf("%q passed for a code", bad)
		}
	}
}

// censor is a policy that allows nothing.
type censor struct{ names []string }

func (c *censor) Named(name string)    { c.names = append(c.names, name) }
func (*censor) AllowChat(string) error { return errors.New("no chat") }
func (*censor) AllowBotCall() error    { return errors.New("no calls") }

func (*censor) HoldBots(int) (func(), error) { return nil, errors.New("no bots") }

func TestAPolicyHearsNamesAndMayRefuse(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		policy := &censor{}
		ann := t.joinAs(live.Guest{Token: "a", Name: "Ann", Host: true, Policy: policy})
		ann.send(`{"type":"profile","name":"Anna"}`)
		t.check("names", policy.names, []string{"Ann", "Anna"})
		ann.send(`{"type":"chat","text":"hello"}`)
		ann.checkError("no chat")
		ann.send(`{"type":"bot","bot":"http://bot.invalid"}`)
		ann.checkError("no calls")
		t.check("chat and players", len(ann.Chat)+len(ann.Players), 1)
	})
}

func TestExpellingTakesAPlayerAndTheirLinesOut(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, bob, cy := t.join("Ann"), t.join("Bob"), t.join("Cy")
		for _, p := range t.people {
			p.send(`{"type":"chat","text":"hello"}`)
		}
		cy.send(`{"type":"leave"}`)
		bob.client.Expel(live.Goodbye{Code: "banned"})
		cy.client.Expel(live.Goodbye{Code: "banned"})
		t.wait(0)
		t.check("the goodbye", bob.goodbye, "banned")
		t.check("players", ann.names(), []string{"Ann"})
		t.check("lines", len(ann.Chat), 1)
		ann.checkAgainstSnapshot()
	})
}
