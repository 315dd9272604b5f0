package players

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/match"
)

func TestThePaceOfEachKindOfPlayer(t *testing.T) {
	for argument, want := range map[string]match.Pace{
		"simple": match.Instant, "expert:easy": match.Instant, "expert:500nodes": match.Instant,
		"expert": match.Thinking, "expert:1.5ms": match.Thinking, "expert:full": match.Thinking,
		"localhost:8000": match.Waiting, "http://expert:8000": match.Waiting,
	} {
		if p, err := Parse(argument, Options{}); err != nil || p.Pace != want {
			t.Errorf("%s: got %+v, %v", argument, p, err)
		}
	}
}

func TestGreetWaitsForABotThatIsStarting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, _ := Parse("bot.invalid", Options{Transport: &bottest.Script{UpAfter: time.Now().Add(5 * time.Second)}})
		if err := b.Greet(t.Context(), time.Second); !fault.IsDown(err) {
			t.Errorf("after a second: %v", err)
		}
		if err := b.Greet(t.Context(), time.Minute); err != nil || b.Look.Color != "#abcdef" {
			t.Errorf("got %v, %+v", err, b.Player)
		}
	})
}
