package search

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestBothFloodsAgree(t *testing.T) {
	narrow, wide, compared := new(scene), new(scene), 0
	seeded.Check(t, func(t *rapid.T) {
		for range 40 {
			p, chance := anyPosition(t, 13, 3)
			var n, w state
			narrow.load(&p, &n)
			wide.loadAs(&p, &w, false)
			for narrow.narrow && n.alive.has(0) && n.ply < 10 {
				var got, want [2]claim
				rival := chance.IntN(len(narrow.seats))
				narrow.flood(&n, 0, rival, &got)
				wide.flood(&w, 0, rival, &want)
				portable := narrow.spread
				if headsAreLight := n.snakes[0].head < 64; headsAreLight {
					portable.owned[3] = [2]uint64{} // the first step wrote it
				}
				if portable.runPortably(); portable != narrow.spread {
					t.Fatalf("the assembly and Go differ at ply %d of\n%v", n.ply, p.Board)
				}
				for side := range got {
					if a, b := narrow.describe(got[side]), wide.describe(want[side]); !slices.Equal(a, b) {
						t.Fatalf("side %d at ply %d: narrow has %v, wide %v, from seat %d of\n%v", side, n.ply, a, b, p.Seat, p.Board)
					}
				}
				m, _ := likelyMoves(narrow, &n, chance)
				narrow.play(&n, new(n), m)
				wide.play(&w, new(w), m)
				compared++
			}
		}
	})
	if compared < 1000 {
		t.Errorf("only %d positions were compared", compared)
	}
}

func (sc *scene) describe(c claim) []int {
	var cells []int
	for at := range sc.cells(&c.cells) {
		cells = append(cells, 100*int(sc.places[at].y)+int(sc.places[at].x))
	}
	slices.Sort(cells)
	return append([]int{c.near, c.mid, c.slack, c.foodAt}, cells...)
}

func TestFloodWaitsForTails(t *testing.T) {
	for _, test := range []struct {
		name, picture string
		slack         int
	}{
		{"the tail leaves in time", `
			v < < < .
			v . . ^ .
			v A . ^ .
			> ^ . ^ .
			. . . ^ .`, 3},
		{"the pocket is too small", `
			. A < <
			> > > ^
			^ < < <
			> > > ^
			A: length=30`, -maxSlack},
	} {
		p, sc := drawn(t, rules.Standard(), test.picture), new(scene)
		var root state
		var claims [2]claim
		sc.load(&p, &root)
		if sc.flood(&root, 0, 0, &claims); claims[0].slack != test.slack {
			t.Errorf("%s: slack is %d, want %d", test.name, claims[0].slack, test.slack)
		}
	}
}

func TestFloodCrossesWrappedEdges(t *testing.T) {
	for _, size := range []snake.Point{{X: 11, Y: 11}, {X: 12, Y: 10}, {X: maxSide, Y: maxSide}} {
		p := Position{Ruleset: rules.Ruleset{Wrap: true}, Board: rules.Board{Width: size.X, Height: size.Y}}
		for _, corner := range []snake.Point{{}, {X: size.X - 1, Y: size.Y - 1}} {
			p.Board.Snakes = []snake.Snake{snake.Spawn(corner)}
			var root state
			var claims [2]claim
			sc := new(scene)
			sc.load(&p, &root)
			const diamond = 2*nearStep*(nearStep+1) + 1
			if sc.flood(&root, 0, 0, &claims); claims[0].near != diamond {
				t.Errorf("from %v on %v: %d cells are near, want %d", corner, size, claims[0].near, diamond)
			}
		}
	}
}
