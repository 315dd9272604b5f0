package humanlike

import (
	"testing"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const tick = 100 * time.Millisecond

func parse(t *testing.T, picture string) bot.Position {
	t.Helper()
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	return bot.Position{Board: b, Ruleset: rules.Classic()}
}

func TestItSeesATurnLateAndSupposesThatRivalsGoStraight(t *testing.T) {
	before := parse(t, `
		. . . . . . .
		> > > > B . .
		> > A . . . *
		. . . . . . .`)
	// B turns in front of it.
	after := before
	after.Turn, after.Board = 1, before.Ruleset.Turn(before.Board, []snake.Move{snake.East, snake.South})
	for delay, want := range map[time.Duration]snake.Move{0: snake.South, 2 * tick: snake.East} {
		p := New(Skill{Delay: delay}, 1)
		if first, second := p.Move(before, tick), p.Move(after, tick); first != snake.East || second != want {
			t.Errorf("with a delay of %v it went %v and %v, want east and %v", delay, first, second, want)
		}
	}
}

func TestGreedAndShortSightLeadIntoADeadEnd(t *testing.T) {
	at := parse(t, `
		* . . . . . .
		. . . . . . .
		A < < < . . .
		. . . . . . .`)
	at.Ruleset.HazardDamage = snake.MaxHealth
	at.Board.Hazards = []snake.Point{{X: 1, Y: 0}, {X: 1, Y: 1}}
	for skill, want := range map[Skill]snake.Move{{}: snake.South, {Greedy: true}: snake.North, {Lookahead: 2}: snake.North} {
		if got := New(skill, 1).Move(at, tick); got != want {
			t.Errorf("%+v went %v, want %v", skill, got, want)
		}
	}
}

func TestALateKeyComesATurnLaterAndAMissedOneNever(t *testing.T) {
	for skill, want := range map[Skill]snake.Move{{Late: 1}: snake.North, {Missed: 1}: snake.East} {
		at, p := parse(t, ". . * . . .\n> > A . . ."), New(skill, 1)
		first := p.Move(at, tick)
		at.Turn, at.Board = 1, at.Ruleset.Turn(at.Board, []snake.Move{first})
		if second := p.Move(at, tick); first != snake.East || second != want {
			t.Errorf("%+v went %v and %v, want east and %v", skill, first, second, want)
		}
	}
}
