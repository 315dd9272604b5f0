package arena

import (
	"fmt"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

func TestAPanicEndsItsArenaAloneAndANewOneOpens(t *testing.T) {
	inHub(t, Terms{Side: 60, Places: 1}, func(v *venue) {
		var bugs []error
		v.panicked = func(err error) { bugs = append(bugs, err) }
		ann, bob := v.join("Ann"), v.join("Bob")
		v.wait(tickLength)
		v.inside(func(*arena) { panic("oops") })
		turn := bob.turn
		v.wait(2 * tickLength)
		v.check("the goodbye", ann.goodbye, "crashed")
		v.check("the bugs", fmt.Sprint(bugs), "[panic: oops]")
		v.check("the other arena's turn", bob.turn, turn+2)

		ann = v.join("Ann")
		v.wait(tickLength)
		v.check("her new arena", []any{ann.Arena, ann.goodbye, ann.turn > 0}, []any{1, "", true})
	})
}

func TestExpellingTakesAPlayerAndTheirLinesOut(t *testing.T) {
	inHub(t, Terms{Side: 60, Places: 9, Bots: 3}, func(v *venue) {
		ann, bob := v.join("Ann"), v.join("Bob")
		ann.send(`{"type":"chat","text":"hello"}`)
		bob.send(`{"type":"chat","text":"something vile"}`)
		bob.client.Expel(live.Goodbye{Code: "banned"})
		v.wait(time.Second)
		v.check("the goodbye", bob.goodbye, "banned")
		v.check("lines", []int{len(ann.Chat), len(v.join("Cy").Chat)}, []int{1, 1})
	})
}
