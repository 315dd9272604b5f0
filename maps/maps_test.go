package maps

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func parse(t *testing.T, picture string) rules.Board {
	t.Helper()
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func begin(t *testing.T, mapName, ruleset string, settings Settings, seed uint64) State {
	t.Helper()
	m, err := Named(mapName)
	if err != nil {
		t.Fatal(err)
	}
	r, err := rules.Named(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	return m.Begin(r, settings, seed)
}

func ids(n int) (names []string) {
	for i := range n {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

func setUp(t *testing.T, width, height, snakes int, seed uint64) rules.Board {
	t.Helper()
	_, b, err := begin(t, "standard", "standard", Settings{}, seed).Setup(rules.Board{Width: width, Height: height}, ids(snakes))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// everUsed draws, as hazards, every cell that pick returns under any of many seeds.
func everUsed(width, height int, pick func(seed uint64) []snake.Point) string {
	all := rules.Board{Width: width, Height: height}
	for seed := range uint64(200) {
		for _, p := range pick(seed) {
			if !slices.Contains(all.Hazards, p) {
				all.Hazards = append(all.Hazards, p)
			}
		}
	}
	return all.String()
}

func checkPicture(t *testing.T, got, want string) {
	t.Helper()
	if want = parse(t, want).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func heads(b rules.Board) (points []snake.Point) {
	for _, s := range b.Snakes {
		points = append(points, s.Body[0])
	}
	return points
}

func TestFewSnakesStartOnCornersOrMidpoints(t *testing.T) {
	checkPicture(t, everUsed(7, 7, func(seed uint64) []snake.Point {
		b := setUp(t, 7, 7, 4, seed)
		onMidline := func(p snake.Point) bool { return p.X == 3 || p.Y == 3 }
		if corners := len(slices.DeleteFunc(heads(b), onMidline)); corners != 0 && corners != 4 {
			t.Errorf("four snakes are split between the groups:\n%v", b)
		}
		return heads(b)
	}), `
		. . . . . . .
		. # . # . # .
		. . . . . . .
		. # . . . # .
		. . . . . . .
		. # . # . # .
		. . . . . . .`)
}

func TestFirstFoodIsOutwardOfEachHeadAndInTheCentre(t *testing.T) {
	checkPicture(t, everUsed(7, 7, func(seed uint64) []snake.Point { return setUp(t, 7, 7, 4, seed).Food }), `
		. . # . # . .
		. . . . . . .
		# . . . . . #
		. . . # . . .
		# . . . . . #
		. . . . . . .
		. . # . # . .`)
	for _, c := range []struct{ width, height, snakes, food int }{
		{7, 7, 4, 5}, {7, 7, 5, 1}, {11, 11, 8, 9}, {19, 19, 16, 17}, {9, 6, 3, 3},
	} {
		if b := setUp(t, c.width, c.height, c.snakes, 1); len(b.Food) != c.food {
			t.Errorf("want %d food in\n%v", c.food, b)
		}
	}
}

func TestManySnakesAreDealtRoundTheQuadrants(t *testing.T) {
	checkPicture(t, everUsed(11, 11, func(seed uint64) []snake.Point {
		b := setUp(t, 11, 11, 12, seed)
		perQuadrant := map[[2]bool]int{}
		for _, p := range heads(b) {
			if perQuadrant[[2]bool{p.X < 5, p.Y < 5}]++; perQuadrant[[2]bool{p.X < 5, p.Y < 5}] > 3 {
				t.Errorf("a quadrant has more than its share:\n%v", b)
			}
		}
		return heads(b)
	}), `
		. . . . . . . . . . .
		. # . . # . # . . # .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. # . . # . # . . # .
		. . . . . . . . . . .
		. # . . # . # . . # .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. # . . # . # . . # .
		. . . . . . . . . . .`)
}

func TestOtherBoardsStartOnEvenCellsButNotTheCentre(t *testing.T) {
	checkPicture(t, everUsed(5, 5, func(seed uint64) []snake.Point { return heads(setUp(t, 5, 5, 2, seed)) }), `
		# . # . #
		. # . # .
		# . . . #
		. # . # .
		# . # . #`)
}

func TestTooManySnakesAreRefused(t *testing.T) {
	for want, c := range map[string]struct{ side, snakes int }{
		"the map standard seats at most 16 snakes, not 17": {25, 17},
		"the 3×3 board has room to start 4 snakes, not 5":  {3, 5},
	} {
		_, _, err := begin(t, "standard", "standard", Settings{}, 0).Setup(rules.Board{Width: c.side, Height: c.side}, ids(c.snakes))
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFoodIsToppedUpOnFreeCellsOnly(t *testing.T) {
	const before = `
		. . . .
		> > A .`
	for _, c := range []struct{ mapName, ruleset, want string }{
		{"standard", "standard", "* * . *\n> > A ."},
		{"standard", "classic", "* * * *\n> > A *"},
		{"standard", "constrictor", before},
		{"empty", "standard", before},
	} {
		_, b := begin(t, c.mapName, c.ruleset, Settings{MinimumFood: 99}, 0).Advance(parse(t, before), 1)
		checkPicture(t, b.String(), c.want)
	}
}

func TestOneFoodMayLandOnAnyFreeCellAndNoOther(t *testing.T) {
	for ruleset, want := range map[string]string{"standard": ". # . #\n. . . .", "classic": ". # # #\n. . . #"} {
		checkPicture(t, everUsed(4, 2, func(seed uint64) []snake.Point {
			_, b := begin(t, "standard", ruleset, Settings{MinimumFood: 2}, seed).Advance(parse(t, `
				* . . .
				> > A .`), 1)
			return b.Food[1:]
		}), want)
	}
}

func TestPlacingFoodOnAFullBoardReturns(t *testing.T) {
	const full = `
		> > v
		A < <`
	_, b := begin(t, "standard", "classic", Settings{MinimumFood: 1}, 0).Advance(parse(t, full), 1)
	checkPicture(t, b.String(), full)
}

func TestFoodSpawnsAsOftenAsAsked(t *testing.T) {
	const turns = 100_000
	for _, chance := range []int{0, 15, 100} {
		state, spawned := begin(t, "standard", "standard", Settings{FoodSpawnChance: chance}, 0), 0
		for turn := range turns {
			var b rules.Board
			state, b = state.Advance(rules.Board{Width: 3, Height: 3}, turn)
			spawned += len(b.Food)
		}
		if percent := (spawned*100 + turns/2) / turns; percent != chance {
			t.Errorf("asked for %d%%, got food on %d turns of %d", chance, spawned, turns)
		}
	}
}

func TestTheRoyaleBorderClosesOneSideAtATime(t *testing.T) {
	for _, names := range [][2]string{{"royale", "standard"}, {"empty", "royale"}, {"royale", "royale"}} {
		state, b := begin(t, names[0], names[1], Settings{ShrinkEveryNTurns: 5}, 3), rules.Board{Width: 7, Height: 7}
		for turn := 1; turn <= 500; turn++ {
			before := len(b.Hazards)
			state, b = state.Advance(b, turn)
			if turn == 5 && len(b.Hazards) != 7 || turn%5 != 0 && len(b.Hazards) != before {
				t.Fatalf("%v on turn %d:\n%v", names, turn, b)
			}
			in := findBorder(b)
			if safe := (7 - int(in[left]+in[right])) * (7 - int(in[top]+in[bottom])); len(b.Hazards) != 49-safe {
				t.Fatalf("%v: the hazards are not one layer around a rectangle:\n%v", names, b)
			}
		}
		if len(b.Hazards) != 48 {
			t.Errorf("%v: want one safe cell in the end:\n%v", names, b)
		}
	}
}

func TestTheRoyaleBorderStandsStillWithoutAPace(t *testing.T) {
	if _, b := begin(t, "royale", "royale", Settings{}, 0).Advance(rules.Board{Width: 7, Height: 7}, 25); b.Hazards != nil {
		t.Errorf("got\n%v", b)
	}
}

func TestTheRoyaleBorderCarriesOnFromAPosition(t *testing.T) {
	for seed := range uint64(20) {
		state, b, _ := begin(t, "empty", "royale", Settings{ShrinkEveryNTurns: 1}, seed).Setup(parse(t, `
			# # # #
			# . . .
			# . . .`), nil)
		if _, b = state.Advance(b, 1); len(b.Hazards) <= 6 || strings.Contains(b.String(), "#2") {
			t.Fatalf("got\n%v", b)
		}
	}
}

func TestSpawnKeepsOutOfOtherSnakesWay(t *testing.T) {
	b := parse(t, `
		> A . . . .
		. . . . . .
		. . . . . .`)
	checkPicture(t, everUsed(6, 3, func(seed uint64) []snake.Point {
		_, s, err := begin(t, "standard", "classic", Settings{}, seed).Spawn(b, "b")
		if err != nil {
			t.Fatal(err)
		}
		return s.Body[:1]
	}), `
		. . . . . .
		. . . . . .
		. . # # . .`)
}
