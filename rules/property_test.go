package rules

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/snake"
)

// anyBoard draws boards that no game would reach too: snakes overlap, cross
// themselves, leave the board, are stacked anywhere or have no body.
func anyBoard(t *rapid.T) Board {
	b := Board{Width: rapid.IntRange(1, 30).Draw(t, "width"), Height: rapid.IntRange(1, 30).Draw(t, "height")}
	cell := rapid.Custom(func(t *rapid.T) snake.Point {
		return snake.Point{X: rapid.IntRange(0, b.Width-1).Draw(t, "x"), Y: rapid.IntRange(0, b.Height-1).Draw(t, "y")}
	})
	b.Food = rapid.SliceOf(cell).Draw(t, "food")
	b.Hazards = rapid.SliceOf(cell).Draw(t, "hazards")
	walk := Ruleset{Wrap: rapid.Bool().Draw(t, "wrap")}
	for range rapid.IntRange(0, 30).Draw(t, "snakes") {
		s := snake.Snake{ID: rapid.String().Draw(t, "id"), Health: rapid.IntRange(0, 100).Draw(t, "health")}
		part := cell.Draw(t, "head")
		for _, step := range rapid.SliceOf(anyMove).Draw(t, "steps") {
			s.Body = append(s.Body, part)
			part = walk.Step(b, part, step)
		}
		if rapid.IntRange(0, 4).Draw(t, "out") == 4 {
			s.State = snake.State{Cause: snake.Collision, By: rapid.String().Draw(t, "by")}
		}
		b.Snakes = append(b.Snakes, s)
	}
	return b
}

var anyMove = rapid.Map(rapid.Uint8Range(0, 8), func(n uint8) snake.Move { return snake.Move(n) })

func TestTurnNeverChangesItsInput(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		r, b := rapid.SampledFrom(All()).Draw(t, "ruleset"), anyBoard(t)
		moves := rapid.SliceOf(anyMove).Draw(t, "moves")
		before := fmt.Sprintf("%#v", []any{b, moves})
		r.Turn(r.Turn(b, moves), moves)
		if after := fmt.Sprintf("%#v", []any{b, moves}); after != before {
			t.Fatalf("input changed from\n%s\nto\n%s", before, after)
		}
	})
}

func TestTurnMovesBodiesAsPackageSnakeDoes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		r, b := rapid.SampledFrom([]Ruleset{Standard(), Classic()}).Draw(t, "ruleset"), anyBoard(t)
		moves := rapid.SliceOfN(anyMove, len(b.Snakes), len(b.Snakes)).Draw(t, "moves")
		food := map[snake.Point]bool{}
		for _, p := range b.Food {
			food[p] = true
		}
		for i, got := range r.Turn(b, moves).Snakes {
			want := b.Snakes[i].Move(moves[i])
			if head, ok := want.Head(); ok && want.Alive() && food[head] {
				if want = want.Grow(); r.Classic {
					want = b.Snakes[i].Extend(moves[i])
				}
			}
			if fmt.Sprint(got.Body) != fmt.Sprint(want.Body) {
				t.Fatalf("snake %d is %v, want %v", i, got.Body, want.Body)
			}
			if cap(got.Body) != len(got.Body) {
				t.Fatalf("snake %d has spare capacity, which appends would share", i)
			}
		}
	})
}
