package room

import (
	"context"
	"testing"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/snake"
)

const bobRunsIntoAnn = `
	> > A . . *
	. B . . . .
	. ^ . . . .`

func TestRoundsToATargetAndARematch(t *testing.T) {
	inRoom(t, Friends, `{"wins":2}`, func(t *table) {
		ann, bob := t.duel(bobRunsIntoAnn)
		t.check("phase", bob.Phase, wirePhase{Name: countdown, Round: 1, Ms: 3000, LastTurn: 1200})
		t.wait(countdownLength)
		t.check("Bob's death", bob.Board.Snakes[1].Out, &live.Death{Player: bob.You, Cause: snake.Collision, By: ann.You})
		t.check("phase", bob.Phase, wirePhase{Name: roundOver, Round: 1, Ms: 3000, LastTurn: 1200, Winner: ann.You, Reason: "survival"})

		t.wait(roundOverLength)
		t.stage(`> A . B < *`, 0)
		t.wait(countdownLength)
		t.check("phase and winner after a draw", []any{bob.Phase.Name, bob.Phase.Winner}, []any{roundOver, 0})

		t.wait(roundOverLength)
		t.stage(bobRunsIntoAnn, 0)
		t.wait(time.Minute)
		t.check("phase", bob.Phase, wirePhase{Name: over, Round: 3, LastTurn: 1200, Winner: ann.You, Reason: "survival"})
		t.check("wins", []int{bob.Players[0].Wins, bob.Players[1].Wins}, []int{2, 0})

		ann.send(`{"type":"start"}`)
		t.check("rematch", []any{bob.Phase.Name, bob.Phase.Round, bob.Players[0].Wins}, []any{countdown, 1, 0})
		ann.send(`{"type":"stop"}`)
		t.check("lobby", []any{bob.Phase.Name, bob.Board == nil}, []any{lobby, true})
	})
}

func TestALatecomerWatchesAndThenPlays(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		t.duel(bobRunsIntoAnn)
		late := t.join("Cy")
		late.steer("n")
		t.wait(countdownLength)
		t.check("what was watched", string(late.ticks[0].Moves), "en")
		t.wait(roundOverLength)
		t.check("the next round's third snake", late.Board.Snakes[2].Player, late.You)
		t.check("errors", late.errors, []string{})
	})
}

func TestAMatchNeedsTwoSnakes(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		t.join("Ann").send(`{"type":"start"}`)
		t.people[0].checkError("needs two snakes")

		ann, bob := t.duel(openField)
		bob.send(`{"type":"leave"}`)
		t.check("Bob's snake", ann.Board.Snakes[1].Out.Cause, snake.Forfeit)
		t.check("winner", ann.Phase.Winner, ann.You)
		t.wait(roundOverLength)
		t.check("phase", ann.Phase, wirePhase{Name: lobby, Reason: "tooFew"})
	})
}

func TestTheLongestSnakeWinsWhenTimeIsUp(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true,"roundSeconds":2}`, func(t *table) {
		ann, bob := t.duel(`
			. > A . . .
			> > B . . .
			. . . . . *`)
		t.wait(countdownLength + 2*time.Second)
		t.check("turn, winner and reason", []any{ann.Board.Turn, ann.Phase.Winner, ann.Phase.Reason}, []any{20, bob.You, "time"})
	})
}

type circlingBot struct{}

func (circlingBot) Move(context.Context, bot.Position) snake.Move { return snake.Right }

func TestPlayBotsStartsAtOnceAndEndsSoonAfterThePersonIsOut(t *testing.T) {
	inRoom(t, Bots, `{}`, func(t *table) {
		ann := t.join("Ann")
		t.check("phase and snakes", []any{ann.Phase.Name, len(ann.Board.Snakes), ann.Players[3].Bot}, []any{countdown, 4, "simple"})
		t.inside(func(r *Room) {
			for _, s := range r.round.seats[1:] {
				s.player.bot = match.Local("circling", circlingBot{})
			}
		})
		t.stage(`
			> v > v > v > A
			B < C < D < . *`, 0)
		t.wait(countdownLength + botsOnlyLimit)
		t.check("phase and reason", []any{ann.Phase.Name, ann.Phase.Reason}, []any{roundOver, "botsOnly"})
	})
}

func TestSoloPausesResumesAndRestarts(t *testing.T) {
	inRoom(t, Solo, `{}`, func(t *table) {
		ann := t.join("Ann")
		t.check("a second guest", t.join("Bob").goodbye, "private")
		t.stage(`> > A * . .`, 0)
		ann.steer("e")
		t.check("the first key starts the game", ann.ticks, []wireTick{{Turn: 1, Moves: []byte("E")}})

		ann.send(`{"type":"pause"}`)
		t.wait(time.Hour)
		t.check("turn while paused", ann.Board.Turn, 1)
		ann.send(`{"type":"settings","settings":{"size":10}}`)
		ann.send(`{"type":"resume"}`)
		t.wait(time.Minute)
		t.check("end", []any{ann.Phase.Name, ann.Board.Snakes[0].Score, ann.Board.Snakes[0].Out.Cause}, []any{over, 1, snake.OutOfBounds})

		ann.send(`{"type":"start"}`)
		t.check("new game", []any{ann.Phase.Name, ann.Board.Width, len(ann.Board.Food)}, []any{countdown, 10, 1})
	})
}

func TestFillingTheBoardWinsASoloGame(t *testing.T) {
	inRoom(t, Solo, `{}`, func(t *table) {
		ann := t.join("Ann")
		t.stage(`
			> > v
			. * A`, 1)
		ann.steer("w")
		t.wait(time.Second)
		t.check("end", []any{ann.Phase.Name, ann.Phase.Winner, ann.Phase.Reason}, []any{over, ann.You, "full"})
	})
}

func TestNobodyCanPauseOtherPeople(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, _ := t.duel(openField)
		ann.send(`{"type":"pause"}`)
		ann.checkError("to yourself")
		t.check("phase", ann.Phase.Name, countdown)
	})
}

func TestASmallBoardGrowsToGiveSixteenSnakesRoom(t *testing.T) {
	inRoom(t, Friends, `{"size":6}`, func(t *table) {
		ann := t.join("Ann")
		for range 15 {
			ann.send(`{"type":"bot","bot":"random"}`)
		}
		ann.send(`{"type":"start"}`)
		if b := ann.Board; len(b.Snakes) != 16 || b.Width <= 6 || b.Width > 24 {
			t.Errorf("%d snakes on a side of %d", len(b.Snakes), b.Width)
		}
	})
}
