package cells

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestFreeCellsAreThoseNeverAdded(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		b := rules.Board{Width: rapid.IntRange(1, 40).Draw(t, "width"), Height: rapid.IntRange(1, 40).Draw(t, "height")}
		for range rapid.IntRange(0, 200).Draw(t, "food") {
			b.Food = append(b.Food, snake.Point{X: rapid.IntRange(-1, b.Width).Draw(t, "x"), Y: rapid.IntRange(-1, b.Height).Draw(t, "y")})
		}
		set, free := Taken(&b), 0
		for i := range b.Width * b.Height {
			p := snake.Point{X: i % b.Width, Y: i / b.Width}
			if set.Has(p) != slices.Contains(b.Food, p) {
				t.Fatalf("Has(%v) is %v", p, set.Has(p))
			}
			if !set.Has(p) {
				if got := set.NthFree(free); got != p {
					t.Fatalf("NthFree(%d) is %v, want %v", free, got, p)
				}
				free++
			}
		}
		if set.CountFree() != free {
			t.Fatalf("CountFree is %d, want %d", set.CountFree(), free)
		}
	})
}

func TestASquareIsItsCellsOnTheBoard(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		b := rules.Board{Width: rapid.IntRange(1, 70).Draw(t, "width"), Height: rapid.IntRange(1, 20).Draw(t, "height")}
		centre := snake.Point{X: rapid.IntRange(-5, b.Width+5).Draw(t, "x"), Y: rapid.IntRange(-5, b.Height+5).Draw(t, "y")}
		margin, set := rapid.IntRange(0, 4).Draw(t, "margin"), Of(&b, nil)
		set.AddSquare(centre, margin)
		for i := range b.Width * b.Height {
			p := snake.Point{X: i % b.Width, Y: i / b.Width}
			if inside := max(p.X-centre.X, centre.X-p.X, p.Y-centre.Y, centre.Y-p.Y) <= margin; set.Has(p) != inside {
				t.Fatalf("Has(%v) is %v", p, set.Has(p))
			}
		}
	})
}
