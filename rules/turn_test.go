package rules

import (
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/board/drawing"
	"github.com/coil-arena/coil/snake"
)

func mustParse(t testing.TB, picture string) Board {
	t.Helper()
	b, err := ParseBoard(picture)
	if err != nil {
		t.Fatalf("%v in\n%s", err, picture)
	}
	return b
}

func mustName(t testing.TB, name string) Ruleset {
	t.Helper()
	r, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// checkTurn plays moves, one of "^>v<" or "." for each snake, from the first
// picture and expects the second. Of an eliminated snake only the state counts.
func checkTurn(t *testing.T, r Ruleset, before, moves, after string) {
	t.Helper()
	var played []snake.Move
	for _, arrow := range moves {
		move := snake.Forward
		if i := strings.IndexRune(drawing.Arrows, arrow); i >= 0 {
			move = snake.Directions()[i]
		}
		played = append(played, move)
	}
	got := r.Turn(mustParse(t, before), played)
	for i, s := range got.Snakes {
		if s.Eliminated() {
			got.Snakes[i] = snake.Snake{ID: s.ID, Health: snake.MaxHealth, State: s.State}
		}
	}
	if want := mustParse(t, after); got.String() != want.String() {
		t.Errorf("after %q got\n%vwant\n%v", moves, got, want)
	}
}

func TestMovingCostsOneHealth(t *testing.T) {
	checkTurn(t, Standard(), `
		> > A
		. . .`, "v", `
		. > v
		. . A
		A: health=99`)
}

func TestAMissingMoveIsForwardOrElseNorth(t *testing.T) {
	checkTurn(t, Standard(), `
		> A . .
		. . . B
		B: length=3`, "", `
		. > A B
		. . . ^
		A: health=99
		B: health=99 length=3`)
}

func TestEatingDoublesTheTail(t *testing.T) {
	checkTurn(t, Standard(), `
		> > A * *
		A: health=1`, ">", `
		. > > A *
		A: length=4`)
}

func TestStarvationComesBeforeTheWall(t *testing.T) {
	checkTurn(t, Standard(), `
		> A
		> B
		A: health=1`, ">>", `
		. .
		. .
		A: out=out-of-health
		B: out=wall-collision`)
}

func TestHazardsStackAndFoodCancelsThem(t *testing.T) {
	checkTurn(t, Standard(), `
		> A #2
		> B *#9
		> C #
		C: health=15`, ">>>", `
		. > A#2
		. > B#9
		. . #
		A: health=71
		B: length=3
		C: out=hazard`)
}

func TestNegativeDamageHealsUpToFullHealth(t *testing.T) {
	healing := Standard()
	healing.HazardDamage = -20
	checkTurn(t, healing, `
		> A #
		> B #
		A: health=1
		B: health=90`, ">>", `
		. > A#
		. > B#
		A: health=20`)
}

func TestASnakeMayFollowATailThatMoves(t *testing.T) {
	checkTurn(t, Standard(), `
		> v
		A <`, "^", `
		A v
		^ <
		A: health=99`)
}

func TestAStackedTailStays(t *testing.T) {
	checkTurn(t, Standard(), `
		> v
		A <
		A: length=5`, "^", `
		. .
		. .
		A: out=snake-self-collision by=a`)
}

func TestASnakeThatCollidesIsStillAnObstacle(t *testing.T) {
	checkTurn(t, Standard(), `
		> > A .
		. B < <`, "v^", `
		. . . .
		. . . .
		A: out=snake-collision by=b
		B: out=snake-collision by=a`)
}

func TestASnakeThatStarvedOrLeftTheBoardIsNoObstacle(t *testing.T) {
	checkTurn(t, Standard(), `
		> > A
		> B .`, ">^", `
		. B .
		. ^ .
		A: out=wall-collision
		B: health=99`)
}

func TestTheLongerSnakeWinsHeadToHead(t *testing.T) {
	checkTurn(t, Standard(), `
		> A . B < <`, "><", `
		. . B < < .
		A: out=head-collision by=b
		B: health=99`)
}

func TestEqualHeadsBothGoAndTheirFoodIsEaten(t *testing.T) {
	checkTurn(t, Standard(), `
		> A * B <`, "><", `
		. . . . .
		A: out=head-collision by=b
		B: out=head-collision by=a`)
}

func TestTheLongestAndThenTheFirstCulpritIsNamed(t *testing.T) {
	checkTurn(t, Standard(), `
		. . . A . . .
		> > B . C < <
		. . . D < . .`, "v><^", `
		. . . . . . .
		. . . . . . .
		. . . . . . .
		A: out=head-collision by=b
		B: out=head-collision by=c
		C: out=head-collision by=b
		D: out=head-collision by=b`)
}

func TestWrappedCarriesOnAcrossTheEdge(t *testing.T) {
	checkTurn(t, mustName(t, "wrapped"), `
		. . > B
		A . . >`, "..", `
		B . . >
		> A . .
		A: health=99
		B: health=99`)
}

func TestConstrictorGrowsEveryTurnAndClearsFood(t *testing.T) {
	checkTurn(t, mustName(t, "constrictor"), `
		> > A . *
		A: health=50`, ">", `
		. > > A .
		A: length=4`)
}

func TestWrappedConstrictorDoesBoth(t *testing.T) {
	checkTurn(t, mustName(t, "wrapped_constrictor"), `
		. . > A
		A: length=3`, ">", `
		A . > >
		A: length=4`)
}

func TestClassicHasNoHungerAndKeepsTheTailAtOnce(t *testing.T) {
	checkTurn(t, Classic(), `
		> > A *
		> > B .
		B: health=1`, ">>", `
		> > > A
		. > > B
		B: health=1`)
}

func TestClassicKeptTailIsAnObstacle(t *testing.T) {
	checkTurn(t, Classic(), `
		> A *
		B < .`, ">^", `
		> > A
		. . .
		B: out=snake-collision by=a`)
}

func TestClassicWrapsByChoice(t *testing.T) {
	wrapping := Classic()
	wrapping.Wrap = true
	checkTurn(t, wrapping, `. > A`, ">", `A . >`)
	checkTurn(t, Classic(), `. > A`, ">", ". . .\nA: out=wall-collision")
}

func TestOver(t *testing.T) {
	for _, c := range []struct {
		ruleset, picture string
		want             bool
	}{
		{"standard", "A . B", false},
		{"standard", "A . .\nB: out=hazard", true},
		{"standard", "A . .", false},
		{"standard", ". . .\nA: out=hazard", true},
		{"solo", "A . .\nB: out=hazard", false},
		{"solo", ". . .\nA: out=hazard\nB: out=hazard", true},
		{"classic", "> > A", true},
		{"classic", "> A B", true},
		{"classic", ". > A\nA: length=3", false},
		{"standard", "> > A", false},
	} {
		if got := mustName(t, c.ruleset).Over(mustParse(t, c.picture)); got != c.want {
			t.Errorf("%s: Over is %v for\n%s", c.ruleset, got, c.picture)
		}
	}
}

func TestAMistypedRulesetIsRefused(t *testing.T) {
	_, err := Named("royal")
	if want := `unknown ruleset "royal"; did you mean "royale"?`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
