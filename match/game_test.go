package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

func scripted(t *testing.T, picture string, scripts ...*bottest.Script) *Game {
	t.Helper()
	var seated []Player
	for _, s := range scripts {
		client, _ := battlesnake.NewClient("bot.invalid", s)
		seated = append(seated, Remote(client))
	}
	board, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	g, err := NewSetup(rules.Standard(), maps.Standard()).NewGame(0, seated, game.WithPosition(board, 0))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const twoCoiled = `
	. . . . .
	. . . . .
	. . . . .
	A . . . B
	A: length=3
	B: length=3`

func ignore(record.Frame) error { return nil }

func TestAFaultRepeatsTheLastMoveWhichIsUpAtFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &bottest.Script{Answers: []string{`{"move":"right","shout":"hi"}`, `{"move":"UP"}`}, Delay: 30 * time.Millisecond}
		b := &bottest.Script{Answers: []string{`{"move":"left"}`}, Delay: time.Hour}
		var faults [2]fault.Counts
		last, err := scripted(t, twoCoiled, a, b).Play(t.Context(), func(f record.Frame) error {
			faults[0].Add(f.Seats[0].Fault)
			faults[1].Add(f.Seats[1].Fault)
			return nil
		})
		got := fmt.Sprint(last.Board.Snakes[0].Body[0], last.Board.Snakes[1].Body[0], last.Living(), faults, err)
		if want := "(4,3) (4,-1) [0] [3 faults (unknown move: 3) 4 faults (timeout: 4)] <nil>"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if want := []string{"/start 0 0", "/move 0 0", "/move 1 30 hi", "/move 2 30", "/move 3 30", "/end 4 30"}; !slices.Equal(a.Heard, want) {
			t.Errorf("a heard %q", a.Heard)
		}
		if got := b.Heard[len(b.Heard)-1]; got != "/end 4 500" {
			t.Errorf("b, which died, last heard %q", got)
		}
	})
}

func TestPlayersAreAskedAtOnceUnlessTheGameIsSequential(t *testing.T) {
	for sequential, want := range map[bool]time.Duration{false: 400 * time.Millisecond, true: 800 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			up := &bottest.Script{Answers: []string{`{"move":"up"}`}, Delay: 100 * time.Millisecond}
			g, began := scripted(t, twoCoiled, up, up), time.Now()
			g.Sequential = sequential
			if played, _ := g.Record(t.Context()); time.Since(began) != want || !played.Result.Draw {
				t.Errorf("sequential %t took %v", sequential, time.Since(began))
			}
		})
	}
}

func TestAnInterruptedTurnIsNotPlayedButBotsHearTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(150*time.Millisecond, cancel)
		a := &bottest.Script{Answers: []string{`{"move":"up"}`}, Delay: 100 * time.Millisecond}
		last, err := scripted(t, ". .\n. .\n. .\nA .", a).Play(ctx, ignore)
		if last.Turn != 1 || !errors.Is(err, context.Canceled) || a.Heard[len(a.Heard)-1] != "/end 1 100" {
			t.Errorf("got turn %d, %v, %q", last.Turn, err, a.Heard)
		}
	})
}
