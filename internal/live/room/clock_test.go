package room

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// stall keeps the room's goroutine busy, as a loaded machine would.
func (t *table) stall(d time.Duration) {
	t.inside(func(*Room) { time.Sleep(d) })
	t.wait(d)
}

func TestTheTickDoesNotDriftUnderLoad(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, _ := t.duel(openField)
		t.wait(countdownLength)
		// The room is never idle, so most ticks fall due in a stall and run late.
		for range 667 {
			t.stall(30 * time.Millisecond)
		}
		t.check("turn after 20 s", ann.Board.Turn, 201)
	})
}

func TestALongStallIsNotRacedThrough(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, _ := t.duel(openField)
		t.wait(countdownLength)
		t.stall(5 * time.Second)
		t.check("turn as the stall ends", ann.Board.Turn, 2)
		t.wait(time.Second)
		t.check("turn a second later", ann.Board.Turn, 12)
	})
}

func TestAShortStallIsMadeUpGently(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, _ := t.duel(openField)
		t.wait(countdownLength)
		t.stall(250 * time.Millisecond)
		t.wait(49 * time.Millisecond)
		t.check("turn within half a tick", ann.Board.Turn, 2)
		t.wait(701 * time.Millisecond)
		t.check("turn after a second in all", ann.Board.Turn, 11)
	})
}

func TestAStalledClientIsDroppedAndSlowsNobody(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, _ := t.duel(openField)
		watcher := t.join("Wes")
		watcher.stalled = true
		t.wait(countdownLength + 300*testTick)
		t.check("ticks that Ann got", len(ann.ticks), 301)

		watcher.stalled = false
		t.wait(0)
		t.check("goodbye", watcher.goodbye, "slow")
		t.check("turn on coming back", t.join("Wes").Board.Turn, 301)
	})
}

type slowBot struct {
	match.Player
	asked atomic.Int32
}

func (b *slowBot) Move(context.Context, match.Turn) (snake.Move, record.Seat) {
	b.asked.Add(1)
	time.Sleep(time.Hour)
	return snake.North, record.Seat{}
}

func TestTheTickNeverWaitsForABot(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, slow := t.join("Ann"), &slowBot{Player: standIn}
		t.inside(func(r *Room) { r.add(&player{botKind: "slow", bot: slow}) })
		ann.send(`{"type":"start"}`)
		t.stage(openField, 0)
		asked := slow.asked.Load()
		t.wait(countdownLength + 19*testTick)
		t.check("the bot's path", ann.path(1), strings.Repeat("e", 20))
		t.check("questions while it thought", slow.asked.Load(), asked)
	})
}

func TestTurnBasedWaitsForEveryConnectedPerson(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true,"turnSeconds":10}`, func(t *table) {
		ann, bob := t.duel(openField)
		t.wait(countdownLength + 5*time.Second)
		t.check("awaited", ann.Phase.Awaiting, []int{ann.You, bob.You})

		ann.steer("e")
		bob.steer("w")
		t.check("awaited after a move straight on and a reversal", ann.Phase.Awaiting, []int{bob.You})
		t.check("turn", ann.Board.Turn, 0)
		bob.steer("s")
		t.check("ticks", ann.ticks, []wireTick{{Turn: 1, Moves: []byte("es")}})

		ann.steer("forward")
		t.wait(10*time.Second - time.Millisecond)
		t.check("turn just inside the limit", ann.Board.Turn, 1)
		t.wait(time.Millisecond)
		t.check("turn at the limit", ann.Board.Turn, 2)

		ann.steer("e", "e")
		t.wait(time.Second)
		bob.drop()
		t.check("turn once Bob is away", ann.Board.Turn, 3)
		t.wait(testTick)
		t.check("turn a tick later", ann.Board.Turn, 4)
	})
}
