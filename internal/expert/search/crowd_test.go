package search

import (
	"context"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/expert/simd"
	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const openCrowd = `
	. . . . . . . . . . .
	. > > A . . . . * . .
	. . . . . . . . . . .
	. . . . . . . . . D .
	. . . . . . . . . ^ .
	. . . . . * . . . ^ .
	. v . . . . . . . . .
	. v . . . . . . . . .
	. > C . . . . . . . .
	. . . . . . . B < < <
	. . . . . . . . . . .`

func TestChoicesInACrowd(t *testing.T) {
	for _, test := range []struct {
		name, picture string
		want          snake.Move
	}{
		{"keeps out of a longer snake's reach", `
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . B < < < < .
			. . > > A * . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . C < <`, snake.South},
		{"leaves food that an equal snake may go for too", `
			. . . . . . . . . . .
			. . . . . . . . v . .
			. . . . . . . . v . .
			v . . . . . . . > A *
			> > D . . . . . . . C
			. . . . . * . . . . ^
			> > B . . . . . * . ^
			^ . . . . . . . . . ^
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .`, snake.North},
		{"shuts a rival in at the wall", `
			> > B . . . . . . . .
			> > > > A . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . C < <`, snake.North},
		{"takes the food that a shorter snake must leave", `
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. > > > A * B < < . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . . . . .
			. . . . . . . C < < <`, snake.East},
	} {
		if got := Search(t.Context(), drawn(t, rules.Standard(), test.picture), Limits{Nodes: 10_000}); got.Move != test.want || got.Line[0][0] != got.Move {
			t.Errorf("%s: got %+v", test.name, got)
		}
	}
}

func TestAnyCrowdSharesOutItsPlacingsAndItsWin(t *testing.T) {
	studied := 0
	seeded.Check(t, func(t *rapid.T) {
		for range 4 {
			p, chance := anyPosition(t, 11, lanes)
			p.ClosesIn = chance.IntN(3)
			var rivals, outlasted, won float64
			for _, f := range Study(context.Background(), p, Limits{Nodes: 1 + chance.IntN(300)}, 0) {
				if f.Move < snake.North {
					t.Fatalf("found %+v under %+v on\n%v", f, p.Ruleset, p.Board)
				}
				outlasted, won, rivals = outlasted+f.Outlasts-rivals, won+f.Chance, rivals+1
			}
			if rivals == 0 {
				continue
			}
			if studied++; !(math.Abs(outlasted) < 0.01 && math.Abs(won-1) < 0.001) {
				t.Fatalf("%v placings too many and %v wins under %+v on\n%v", outlasted, won, p.Ruleset, p.Board)
			}
		}
	})
	if studied < 50 {
		t.Errorf("only %d crowds were studied", studied)
	}
}

func TestATreeRepeatsOnEveryPath(t *testing.T) {
	p, limits := drawn(t, rules.Standard(), openCrowd), Limits{Nodes: 5000}
	want := Search(t.Context(), p, limits)
	for path := range simd.Each {
		if diff := cmp.Diff(want, Search(t.Context(), p, limits)); diff != "" {
			t.Error(path, diff)
		}
	}
}

func TestATreeKeepsToItsBoundAndAllocatesNothingOnceGrown(t *testing.T) {
	const room = 50_000
	p, limits := drawn(t, rules.Standard(), openCrowd), Limits{Nodes: 10_000, Networks: Trained()}
	s := newSearcher(&p)
	allocations := testing.AllocsPerRun(2, func() { s.grow(t.Context(), &limits, room, 0) })
	taken := int(s.tree.nodes.used)*nodeBytes + int(s.tree.branches.used)*branchBytes
	if allocations != 0 || s.nodes < limits.Nodes || abs(taken-room) > nodeBytes+branchBytes {
		t.Errorf("%v allocations and %d bytes in %d nodes", allocations, taken, s.nodes)
	}
}

func TestTreesStopWithTheirContext(t *testing.T) {
	p := drawn(t, rules.Standard(), openCrowd)
	var searches sync.WaitGroup
	for i := range 6 {
		searches.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*5*time.Millisecond)
			defer cancel()
			if got := Search(ctx, p, Limits{Threads: 1 + i%3}); got.Nodes == 0 || got.Move == snake.West {
				t.Errorf("got %+v", got)
			}
		})
	}
	if searches.Wait(); len(processors) != 0 {
		t.Errorf("%d processors were not returned", len(processors))
	}
}

func TestACrowdIsObservedAfterItsMoves(t *testing.T) {
	p := drawn(t, rules.Standard(), openCrowd)
	p.Seat = 2
	kind, values := ObserveCrowd(p, []snake.Move{snake.North, snake.North, snake.East, snake.South})
	got := []uint8{values[0][inFromWall], values[1][inLength], values[1][ofLeadOverAll], values[2][ofRivals], values[3][inLength]}
	if want := []uint8{0, 4, evenLead, 2, 0}; kind != Crowd || !slices.Equal(got, want) {
		t.Errorf("%v has %v, want %v", kind, got, want)
	}
}
