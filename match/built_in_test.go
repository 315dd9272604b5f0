package match

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

func TestWhichBotsTakeTime(t *testing.T) {
	for argument, want := range map[string]bool{
		"simple": false, "expert:easy": false, "expert:500nodes": false,
		"expert": true, "expert:1.5ms": true, "expert:full": true, "localhost:8000": true, "http://expert:8000": true,
	} {
		if b, err := Parse(argument, nil); err != nil || b.TakesTime() != want {
			t.Errorf("%s: got %+v, %v", argument, b, err)
		}
	}
}

func TestABuiltInBotIsHeldToTheTimeout(t *testing.T) {
	for overrun, late := range map[time.Duration]bool{0: false, 21 * time.Millisecond: true} {
		synctest.Test(t, func(t *testing.T) {
			b := &Bot{pace: byTimeout, local: bot.Func(func(ctx context.Context, _ bot.Position) snake.Move {
				<-ctx.Done()
				time.Sleep(overrun)
				return snake.East
			})}
			move, answer := b.Ask(t.Context(), &record.Header{Timeout: 100 * time.Millisecond}, record.Frame{}, 0)
			switch {
			case late && (move != snake.Forward || answer.Fault == nil || answer.Fault.Kind != battlesnake.Timeout):
				t.Errorf("late: got %v, %+v", move, answer)
			case !late && (move != snake.East || answer != record.Seat{Latency: 80 * time.Millisecond}):
				t.Errorf("in time: got %v, %+v", move, answer)
			}
		})
	}
}
