package bot

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const seeds = 300

// countMoves asks b to move snake A under many seeds.
func countMoves(t *testing.T, b Bot, ruleset, picture string) map[snake.Move]int {
	t.Helper()
	board, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	r, err := rules.Named(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[snake.Move]int{}
	for seed := range uint64(seeds) {
		counts[b.Move(t.Context(), Position{Board: board, Ruleset: r, Seed: seed})]++
	}
	return counts
}

func checkMoves(t *testing.T, b Bot, ruleset, picture string, want ...snake.Move) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(countMoves(t, b, ruleset, picture))); !slices.Equal(got, want) {
		t.Errorf("played %v, want %v, in%s", got, want, picture)
	}
}

func TestRandomPlaysEveryOpenMoveEvenly(t *testing.T) {
	counts := countMoves(t, Random{}, "standard", `
		. . . .
		> > A .
		. . . .`)
	for _, move := range []snake.Move{snake.North, snake.East, snake.South} {
		if counts[move] < seeds/4 {
			t.Errorf("%v was played %d times in %d", move, counts[move], seeds)
		}
	}
	if len(counts) != 3 {
		t.Errorf("played %v", counts)
	}
}

func TestBothAvoidWallsAndBodies(t *testing.T) {
	for _, b := range []Bot{Random{}, Simple{}} {
		checkMoves(t, b, "standard", `
			> > A .
			> > > B`, snake.East)
		checkMoves(t, b, "standard", `
			A < .
			> ^ .`, snake.South)
		checkMoves(t, b, "standard", `
			A < .
			> ^ .
			A: length=5`, snake.Forward)
		checkMoves(t, b, "wrapped", `
			. > > A
			> B > >`, snake.East)
		checkMoves(t, b, "classic", `
			> > A .
			* B < .`, snake.East)
	}
}

func TestSimpleGoesForTheNearestFood(t *testing.T) {
	checkMoves(t, Simple{}, "standard", `
		. . . . . *
		> > A . . .
		. . . . . .
		. . * . . .`, snake.South)
}

func TestSimpleLeavesFoodInADeadEnd(t *testing.T) {
	checkMoves(t, Simple{}, "standard", `
		* A . . .
		> ^ . . .
		^ . . . .
		^ < < . .`, snake.East)
}

func TestSimpleAvoidsAHeadToHeadItWouldNotWin(t *testing.T) {
	checkMoves(t, Simple{}, "standard", `
		> > A * B < <
		. . . . . . .
		. . . . . . .`, snake.South)
}

func TestSimpleContestsFoodWithAShorterSnake(t *testing.T) {
	checkMoves(t, Simple{}, "standard", `
		> > A * B < .
		. . . . . . .
		. . . . . . .`, snake.East)
}

func TestSimpleTakesASureKillOverFood(t *testing.T) {
	checkMoves(t, Simple{}, "standard", `
		> > B . . .
		> > > A * .
		. . . . . .`, snake.North)
}

func TestSimpleKeepsOutOfHazards(t *testing.T) {
	checkMoves(t, Simple{}, "standard", `
		> > A # *
		. . . . .`, snake.South)
}

func TestABotWithoutASnakeGoesForward(t *testing.T) {
	board := rules.Board{Width: 3, Height: 3, Snakes: []snake.Snake{{}, snake.Spawn(snake.Point{X: -1})}}
	for _, b := range []Bot{Random{}, Simple{}} {
		for seat := -1; seat <= 2; seat++ {
			if move := b.Move(t.Context(), Position{Board: board, Seat: seat}); move != snake.Forward {
				t.Errorf("%T in seat %d plays %v", b, seat, move)
			}
		}
	}
}

// duel plays Simple against Random, which change seats with the seed.
func duel(seed uint64) game.Game {
	ids, bots := []string{"simple", "random"}, []Bot{Simple{}, Random{}}
	if seed%2 == 1 {
		slices.Reverse(ids)
		slices.Reverse(bots)
	}
	g := game.New(game.WithSize(11, 11), game.WithRuleset(rules.Standard()), game.WithSeed(seed), game.WithPlayers(ids...)).Start()
	for !g.Over() {
		g = g.Update(bots[0].Move(context.Background(), View(g, 0)), bots[1].Move(context.Background(), View(g, 1)))
	}
	return g
}

func TestSimpleWins95PercentOfDuelsAgainstRandom(t *testing.T) {
	const duels = 1000
	wins := 0
	for seed := range uint64(duels) {
		if winner, _ := duel(seed).Leader(); winner == "simple" {
			wins++
		}
	}
	t.Logf("simple won %d of %d", wins, duels)
	if wins < duels*95/100 {
		t.Fail()
	}
}

func TestASeedRepeatsABotGame(t *testing.T) {
	if first, second := duel(7).Board().String(), duel(7).Board().String(); first != second {
		t.Errorf("the same seed ended as\n%sand as\n%s", first, second)
	}
}

func TestNamed(t *testing.T) {
	if b, err := Named("simple"); err != nil || b != (Simple{}) {
		t.Errorf("got %T, %v", b, err)
	}
	if _, err := Named("simpel"); err == nil || err.Error() != `unknown bot "simpel"; did you mean "simple"?` {
		t.Errorf("got %v", err)
	}
}
