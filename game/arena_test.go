package game

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/snake"
)

func TestABoostGoesTwoCellsAndDropsAPart(t *testing.T) {
	g := from(t, `> > > > A . * . . . . . . . .`, Arena())
	boosted := g.Update().Boost(0, 0, 7)
	checkBoard(t, boosted, `. * > > > > A . . . . . . . .`)
	checkBoard(t, boosted.Update().Boost(0).Update().Boost(0), `. * . . . . > > > > A . . . .`)
	checkBoard(t, boosted.Update().Boost(0).Update().Boost(0).Update().Boost(0), `. * . . . . . . * > > > A . .`)
	checkBoard(t, from(t, `> > A . . .`, Arena()).Update().Boost(0), `. > > A . .`)
	checkBoard(t, g, `> > > > A . * . . . . . . . .`)
	if from(t, `> > > A . .`).Boost(0).Err() == nil {
		t.Error("a boost outside an arena is no error")
	}
}

func TestBothCellsOfABoostAreChecked(t *testing.T) {
	for picture, want := range map[string][]snake.Cause{
		`> > > A .`:               {snake.OutOfBounds},
		`> > > > A . . . B < < <`: {"", snake.HeadToHead},
		`> > > A . . . B < < <`:   {snake.HeadToHead, snake.HeadToHead},
		". . . . . .\n. . . . B .\n> > > A ^ .\n. . . . ^ .":         {snake.Collision, ""},
		". . . . . . .\n. . . . . B .\n> > > A . ^ .\n. . . . . ^ .": {snake.Collision, ""},
	} {
		var got []snake.Cause
		for _, s := range from(t, picture, Arena()).Update().Boost(0, 1).Board().Snakes {
			got = append(got, s.State.Cause)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q, from\n%s", got, want, picture)
		}
	}
}

func TestANewLifeIsSafeForTwoSecondsAndHarmsNobody(t *testing.T) {
	for seed := range uint64(20) {
		chance := rand.New(rand.NewPCG(seed, 0))
		g := New(Arena(), WithSize(12, 12), WithSeed(seed), WithMapSettings(maps.Settings{})).Start().Join("a").Join("b").Join("c")
		for turn := range 2 * second {
			if g.SafeTurns(0) != 2*second-turn {
				t.Fatalf("on turn %d it is safe for %d more", turn, g.SafeTurns(0))
			}
			if g = g.Update(snake.Move(chance.IntN(8)), snake.Move(chance.IntN(8))); g.Err() != nil || slices.ContainsFunc(g.Board().Snakes, snake.Snake.Eliminated) {
				t.Fatalf("seed %d: %v, %+v", seed, g.Err(), g.Events())
			}
		}
		if g = g.Update(snake.Backward); g.Board().Snakes[0].Alive() {
			t.Fatalf("seed %d: it is safe for longer", seed)
		}
	}
}

func TestABountyGoesToTheSnakeThatWasRunInto(t *testing.T) {
	g := from(t, ambush, Arena())
	g = g.PlaceBounty(g.Board().Snakes[1].ID, 3).PlaceBounty(g.Board().Snakes[2].ID, 2)
	for range 5 {
		g = g.Update()
	}
	if a, c := g.Board().Snakes[0], g.Board().Snakes[2]; len(a.Body) != 4+3 || len(c.Body) != 3+1+2 {
		t.Errorf("got\n%v", g.Board())
	}
}
