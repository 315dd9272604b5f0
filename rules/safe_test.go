package rules

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/snake"
)

func TestFatalMoves(t *testing.T) {
	wrapped, _ := Named("wrapped")
	for _, c := range []struct {
		ruleset       Ruleset
		picture, want string // north, east, south, west
	}{
		{Standard(), "> > A . B\n. C < < .", "wall-collision,,snake-collision,snake-self-collision"},
		{Standard(), "> > A . B\n. C < . .", "wall-collision,,,snake-self-collision"},
		{Standard(), "> > A # .\n. . * . .\nA: health=9", "wall-collision,hazard,,snake-self-collision"},
		{wrapped, "> > A . .\n. . . . .", ",,,snake-self-collision"},
	} {
		var causes []string
		for _, direction := range snake.Directions() {
			causes = append(causes, string(c.ruleset.Fatal(mustParse(t, c.picture), 0, direction)))
		}
		if got := strings.Join(causes, ","); got != c.want {
			t.Errorf("got %q, want %q, in\n%s", got, c.want, c.picture)
		}
	}
}

func TestFatalAgreesWithATurnOfTheSnakeAlone(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		b, r, move := anyBoard(t), rapid.SampledFrom(All()).Draw(t, "rules"), anyMove.Draw(t, "move")
		r.HazardDamage = rapid.IntRange(-30, 100).Draw(t, "damage")
		for _, s := range b.Snakes {
			b.Snakes = []snake.Snake{s}
			if got, want := r.Fatal(b, 0, move), r.Turn(b, []snake.Move{move}).Snakes[0].State.Cause; got != want {
				t.Fatalf("got %q, want %q in\n%v", got, want, b)
			}
		}
	})
}

func TestTwoBuffersInTurnGiveTheSameBoardsAsTurn(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		want, r := anyBoard(t), rapid.SampledFrom(All()).Draw(t, "rules")
		want.Width += rapid.SampledFrom([]int{0, 200}).Draw(t, "wider") // past the grids that are kept on the stack
		var buffers [2]Buffer
		for turn, got := 0, want; turn < 6; turn++ {
			moves := rapid.SliceOf(anyMove).Draw(t, "moves")
			got, want = r.TurnInto(&buffers[turn%2], got, moves), r.Turn(want, moves)
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("turn %d: %s", turn, diff)
			}
		}
	})
}

func TestASearchAllocatesNothing(t *testing.T) {
	for _, side := range []int{7, 100} {
		b, r := mustParse(t, "> A * . .\n. . . B <\nC: out=hazard body=(0,1)"), Standard()
		b.Width, b.Height = side, side
		var buffer Buffer
		if n := testing.AllocsPerRun(10, func() {
			var room [4]snake.Move
			r.TurnInto(&buffer, b, r.AppendSafeMoves(room[:0], b, 0)[:1])
		}); n != 0 {
			t.Errorf("%v allocations at side %d", n, side)
		}
	}
}
