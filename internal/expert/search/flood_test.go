package search

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/expert/simd"
	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestAllFloodsAgree(t *testing.T) {
	narrow, wide, compared := new(scene), new(scene), 0
	seeded.Check(t, func(t *rapid.T) {
		for range 40 {
			p, chance := anyPosition(t, 13, lanes)
			var n, w state
			narrow.load(&p, &n)
			wide.loadAs(&p, &w, false)
			for narrow.narrow && n.alive.has(0) && n.ply < 10 {
				rival := chance.IntN(len(narrow.seats))
				var want, wantOfEach []uint64
				for path := range simd.Each {
					got := describe(wide.flood(&w, 0, rival), 2)
					if path == simd.Go {
						want, wantOfEach = got, describe(narrow.floodEach(&n), lanes)
					}
					if other := describe(narrow.flood(&n, 0, rival), 2); !slices.Equal(got, want) || !slices.Equal(other, want) {
						t.Fatalf("%v at ply %d: narrow has %v and wide %v, want %v, from seat %d of\n%v", path, n.ply, other, got, want, p.Seat, p.Board)
					}
					if got := describe(narrow.floodEach(&n), lanes); !slices.Equal(got, wantOfEach) {
						t.Fatalf("%v at ply %d: the snakes have %v, want %v, from seat %d of\n%v", path, n.ply, got, wantOfEach, p.Seat, p.Board)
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

func TestWideFloodsAgreeOnEveryPath(t *testing.T) {
	sc := new(scene)
	seeded.Check(t, func(t *rapid.T) {
		for range 5 {
			p, _ := anyPosition(t, maxSide+3, 6)
			var root state
			sc.loadAs(&p, &root, false)
			var want []uint64
			for path := range simd.Each {
				got := describe(sc.flood(&root, 0, len(sc.seats)-1), 2)
				if path == simd.Go {
					want = got
				}
				if !slices.Equal(got, want) {
					t.Fatalf("%v has %v, want %v, from seat %d of\n%v", path, got, want, p.Seat, p.Board)
				}
			}
		}
	})
}

func describe(c *claims, sides int) (all []uint64) {
	for _, v := range slices.Concat(c.counts[1:], c.tallies[:], []vector{c.slack, c.foodAt}) {
		all = append(all, v[:sides]...)
	}
	return all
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
		sc.load(&p, &root)
		if slack := int(sc.flood(&root, 0, 0).slack[0]) - maxSlack; slack != test.slack {
			t.Errorf("%s: slack is %d, want %d", test.name, slack, test.slack)
		}
	}
}

func TestFloodCrossesWrappedEdges(t *testing.T) {
	for _, size := range []snake.Point{{X: 11, Y: 11}, {X: 12, Y: 10}, {X: maxSide, Y: maxSide}} {
		p := Position{Ruleset: rules.Ruleset{Wrap: true}, Board: rules.Board{Width: size.X, Height: size.Y}}
		for _, corner := range []snake.Point{{}, {X: size.X - 1, Y: size.Y - 1}} {
			p.Board.Snakes = []snake.Snake{snake.Spawn(corner)}
			var root state
			sc := new(scene)
			sc.load(&p, &root)
			const diamond = 2*nearStep*(nearStep+1) + 1
			if near := sc.flood(&root, 0, 0).counts[nearStep][0]; near != diamond {
				t.Errorf("from %v on %v: %d cells are near, want %d", corner, size, near, diamond)
			}
		}
	}
}
