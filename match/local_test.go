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

func TestALocalBotIsHeldToTheTimeout(t *testing.T) {
	for overrun, late := range map[time.Duration]bool{0: false, 21 * time.Millisecond: true} {
		synctest.Test(t, func(t *testing.T) {
			b := Local("slow", bot.Func(func(ctx context.Context, _ bot.Position) snake.Move {
				<-ctx.Done()
				time.Sleep(overrun)
				return snake.East
			}))
			move, answer := b.Move(t.Context(), Turn{Header: &record.Header{Timeout: 100 * time.Millisecond}})
			switch {
			case late && (answer.Fault == nil || answer.Fault.Kind != battlesnake.Timeout):
				t.Errorf("late: got %v, %+v", move, answer)
			case !late && (move != snake.East || answer != record.Seat{Latency: 80 * time.Millisecond}):
				t.Errorf("in time: got %v, %+v", move, answer)
			}
		})
	}
}
