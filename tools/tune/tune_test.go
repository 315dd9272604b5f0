package main

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/expert/neural"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func tune(t *testing.T, args string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "net.txt")
	if err := run(t.Context(), append(strings.Fields(args), "-out", out), io.Discard); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLearnsThatRoomIsGood(t *testing.T) {
	weights, err := neural.Parse(search.Constrictor.Inputs(), tune(t, "-kind constrictor -rounds 12 -games 10 -nodes 20 -rate 0.01"))
	if err != nil {
		t.Fatal(err)
	}
	b, err := rules.ParseBoard(`
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . A
		> > > > > > > > > > ^
		> > > > > > > > > > v
		. . . . . . . . . . B
		. . . . . . . . . . .`)
	if err != nil {
		t.Fatal(err)
	}
	chanceOf := func(seat int) float64 {
		_, values, _ := search.Observe(search.Position{Board: b, Ruleset: rules.Ruleset{Constrictor: true}, Seat: seat})
		return neural.Chance(weights.Bake().Score(values[:]))
	}
	if roomy, cramped := chanceOf(0), chanceOf(1); roomy < cramped+0.3 {
		t.Errorf("the snake with room has a chance of %.2f, and the other %.2f", roomy, cramped)
	}
}

func TestACrowdLearnsThatADeadEndIsBad(t *testing.T) {
	weights, err := neural.Parse(search.CrowdConstrictor.Inputs(), tune(t, "-kind crowd-constrictor -rounds 16 -games 6 -nodes 20 -rate 0.01"))
	if err != nil {
		t.Fatal(err)
	}
	b, err := rules.ParseBoard(`
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		> > > v . . .
		> > v > > A .
		. . B . . . .
		A: length=8
		B: length=8`)
	if err != nil {
		t.Fatal(err)
	}
	_, values := search.ObserveCrowd(search.Position{Board: b, Ruleset: rules.Ruleset{Constrictor: true}}, []snake.Move{snake.North, snake.West})
	if lead := weights.Bake().Score(values[0][:]) - weights.Bake().Score(values[1][:]); neural.Chance(lead) < 0.7 {
		t.Errorf("the snake with room has a chance of %.2f", neural.Chance(lead))
	}
}

func TestASeedRepeatsWithAnyJobs(t *testing.T) {
	for _, kind := range []string{"melee", "crowd"} {
		args := "-kind " + kind + " -rounds 2 -games 3 -nodes 10 -jobs "
		if one := tune(t, args+"1"); one != tune(t, args+"3") || one == tune(t, args+"1 -seed 2") {
			t.Errorf("%s: the weights do not follow from the seed alone", kind)
		}
	}
}

func TestEverySettingStartsAGameOfItsKind(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for kind := range search.Crowd {
		for range 60 {
			// Some maps lay their first hazards a few turns in.
			g := (&selfPlay{chance: chance}).stray(t.Context(), newGame(kind, chance), 3)
			if got, _, ok := search.Observe(position(g, 0)); ok && got != kind && kind != search.Melee {
				t.Fatalf("a game for %v is %v:\n%v", kind, got, g.Board())
			}
		}
	}
}
