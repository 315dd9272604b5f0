package match

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestALocalBotIsHeldToTheTimeout(t *testing.T) {
	for overrun, late := range map[time.Duration]bool{0: false, 21 * time.Millisecond: true, time.Hour: true} {
		synctest.Test(t, func(t *testing.T) {
			b := Local("slow", bot.Func(func(ctx context.Context, _ bot.Position) snake.Move {
				<-ctx.Done()
				time.Sleep(overrun)
				return snake.East
			}))
			move, answer := b.Move(t.Context(), Turn{Header: &record.Header{Timeout: 100 * time.Millisecond}})
			defer time.Sleep(overrun) // for the bot to end
			switch {
			case late && answer.Latency != 100*time.Millisecond, late && (answer.Fault == nil || answer.Fault.Kind != battlesnake.Timeout):
				t.Errorf("late: got %v, %+v", move, answer)
			case !late && (move != snake.East || answer != record.Seat{Latency: 80 * time.Millisecond}):
				t.Errorf("in time: got %v, %+v", move, answer)
			}
		})
	}
}

func TestCarelessUseGetsAnErrorOrAFaultThatNamesTheCause(t *testing.T) {
	setup := NewSetup(rules.Standard(), maps.Standard())
	broken := Local("broken", bot.Func(func(context.Context, bot.Position) snake.Move { panic("boom") }))
	g, err := setup.NewGame(1, []Player{broken, Local("simple", bot.Simple{})})
	if err != nil {
		t.Fatal(err)
	}
	g.MaxTurns = 1
	last, err := g.Play(t.Context(), nil)
	if got := fmt.Sprint(last.Seats[0].Fault); err != nil || !strings.Contains(got, "boom") || !strings.Contains(got, "local_test.go") {
		t.Errorf("a bot that panics gave %v, and the fault %s", err, got)
	}

	timeless := setup
	timeless.Timeout = 0
	_, noPlayers := setup.NewGame(1, nil)
	_, nilPlayer := setup.NewGame(1, []Player{broken, nil})
	for want, err := range map[string]error{"timeout is 0s": timeless.Check(2), "at least one player": noPlayers, "seat 1 is nil": nilPlayer} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
