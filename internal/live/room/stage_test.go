package room

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/stage"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/snake"
)

func TestEveryStageStartsByItselfAndEndsWhenThePersonIsOut(t *testing.T) {
	// The last one's expert thinks by the clock, which stands still here.
	for i, st := range stage.All[:len(stage.All)-1] {
		inRoom(t, Stage, fmt.Sprintf(`{"stage":%d,"wrap":false}`, i+1), func(t *table) {
			ann := t.join("Ann")
			t.check("snakes", len(ann.Board.Snakes), 1+len(st.Rivals))
			for t.wait(countdownLength); ann.Phase.Name == playing; t.wait(testTick) {
				t.check("how she is out while it goes on", ann.Board.Snakes[0].Out, (*live.Death)(nil))
			}
			won := ann.Phase.Winner == ann.You
			t.check("the end", []any{ann.Phase.Name, ann.Phase.Stars[0], ann.Phase.Stars[1]}, []any{over, won, false})
			ann.checkAgainstSnapshot()
		})
	}
}

func TestAStageWaitsForAKeyGivesStarsAndChangesItsRivals(t *testing.T) {
	inRoom(t, Stage, `{"waitForKey":true,"wrap":false}`, func(t *table) {
		ann := t.join("Ann")
		t.wait(time.Minute)
		t.check("untouched", []any{ann.Phase.Name, ann.Phase.Ms, ann.Board.Turn}, []any{countdown, int64(0), 0})
		t.inside(func(r *Room) {
			r.round.seats[1].player.bot = match.Local("straight", bot.Func(func(context.Context, bot.Position) snake.Move { return snake.Forward }))
		})
		t.stage(`
			> > > A . .
			. . B . . .
			. . ^ . . .`, 0)
		ann.steer("e")
		t.check("stars", ann.Phase.Stars, []bool{true, false, true})

		ann.send(`{"type":"bot","bot":"easy"}`)
		ann.checkError("its own rivals")
		ann.send(`{"type":"remove","player":%d}`, ann.Players[1].ID)
		ann.checkError("its own rivals")
		ann.send(`{"type":"settings","settings":{"map":"solo_maze"}}`)
		ann.send(`{"type":"start"}`)
		t.check("on a map for one", ann.names(), []string{"Ann"})
		ann.send(`{"type":"settings","settings":{"stage":3}}`)
		ann.send(`{"type":"start"}`)
		t.check("the third stage", []any{ann.names(), ann.Board.Width, ann.Phase.Ms}, []any{[]string{"Ann", "Tip", "Tap"}, stage.All[2].Size, int64(0)})
	})
}
