package maps

import (
	"slices"
	"strings"
	"testing"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// unfold returns a map's boards by turn, with snakes that stand still.
func unfold(t *testing.T, name string, side, snakes, turns int, seed uint64) []rules.Board {
	t.Helper()
	settings := Settings{MinimumFood: 1, ShrinkEveryNTurns: 5}
	state, b, err := begin(t, name, "standard", settings, seed).Setup(rules.Board{Width: side, Height: side}, ids(snakes))
	if err != nil {
		t.Fatal(err)
	}
	boards := []rules.Board{b}
	for turn := 1; turn <= turns; turn++ {
		state, b = state.Advance(b, turn)
		boards = append(boards, b)
	}
	return boards
}

func hazardsOf(b rules.Board) string {
	return rules.Board{Width: b.Width, Height: b.Height, Hazards: b.Hazards}.String()
}

func TestHazardsChangeOnTheirTurns(t *testing.T) {
	for name, want := range map[string][]int{
		"hz_inner_wall":     nil,
		"hz_spiral":         {3, 6, 9, 12},
		"hz_scatter":        {2, 4, 6, 8},
		"hz_grow_box":       {1, 13, 25, 37},
		"hz_expand_box":     {1, 21, 41},
		"hz_expand_scatter": {1, 3, 5, 7},
		"sinkholes":         {2, 7, 12, 17},
		"healing_pools":     {6, 11},
		"hz_hazard_pits":    {6, 11, 16, 21},
	} {
		var changes []int
		boards := unfold(t, name, 11, 0, 50, 1)
		for turn := 1; turn < len(boards) && len(changes) < 4; turn++ {
			if !slices.Equal(boards[turn].Hazards, boards[turn-1].Hazards) {
				changes = append(changes, turn)
			}
		}
		if !slices.Equal(changes, want) {
			t.Errorf("%s changes on turns %v, want %v", name, changes, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	checkPicture(t, hazardsOf(unfold(t, "hz_columns", 7, 0, 0, 0)[0]), `
		. . . . . . .
		. # . # . # .
		. . . . . . .
		. # . # . # .
		. . . . . . .
		. # . # . # .
		. . . . . . .`)
	checkPicture(t, hazardsOf(unfold(t, "sinkholes", 7, 0, 99, 0)[99]), `
		. . . .  .  . .
		. . # #  #  . .
		. # # #2 #  # .
		. # #2 #3 #2 # .
		. # # #2 #  # .
		. . # #  #  . .
		. . . .  .  . .`)
	for _, c := range []struct {
		name                string
		side, turn, hazards int
	}{
		{"hz_inner_wall", 11, 0, 32},
		{"hz_rings", 9, 0, 24},
		{"hz_rings", 11, 0, 32 + 16},
		{"hz_castle_wall", 11, 0, 12 + 2*8},
		{"hz_hazard_pits", 11, 21, 4 * 21},
		{"hz_hazard_pits", 11, 35, 4 * 21},
		{"hz_hazard_pits", 11, 36, 0},
		{"hz_expand_box", 25, 41, 25},
	} {
		if got := len(unfold(t, c.name, c.side, 0, c.turn, 0)[c.turn].Hazards); got != c.hazards {
			t.Errorf("%+v: got %d hazards", c, got)
		}
	}
}

func TestSpreadingEndsWithOneLayerEverywhere(t *testing.T) {
	for _, name := range []string{"hz_spiral", "hz_scatter", "hz_grow_box", "hz_expand_box", "hz_expand_scatter"} {
		checkPicture(t, hazardsOf(unfold(t, name, 7, 0, 400, 2)[400]), strings.Repeat("# # # # # # #\n", 7))
	}
}

func TestTheSpiralWindsClockwiseFromAbove(t *testing.T) {
	hazards, path := unfold(t, "hz_spiral", 11, 0, 33, 0)[33].Hazards, ""
	for i := range hazards[1:] {
		heading, _ := snake.Snake{Body: []snake.Point{hazards[i+1], hazards[i]}}.Heading()
		path += heading.String()[:1]
	}
	if path != "nesswwnnne" {
		t.Errorf("it goes %s", path)
	}
}

func TestSnailTrailsAreAsDeepAsTheSnakeAndFade(t *testing.T) {
	b := parse(t, `
		> > A . . . .
		. . . . . . .
		. . . . . . .
		> v . . . . .
		B < . . . . .
		. . . . . . .
		C . . . . . .
		C: length=3`)
	state, err := begin(t, "snail_mode", "standard", Settings{}, 0).Resume(b)
	if err != nil {
		t.Fatal(err)
	}
	for turn, moves := range [][]snake.Move{{snake.East, snake.North, snake.East}, {snake.East, snake.North, snake.East}} {
		state, b = state.Advance(rules.Standard().Turn(b, moves), turn+1)
	}
	checkPicture(t, b.String(), `
		#2 #3 > > A . .
		.  .  . . . . .
		B  .  . . . . .
		^  #4 . . . . .
		^  <  . . . . .
		.  .  . . . . .
		>  >  C . . . .
		A: health=98
		B: health=98
		C: health=98`)
}

func TestLaterStartsAreUsedOnlyByMoreSnakes(t *testing.T) {
	for _, c := range []struct {
		name         string
		side, snakes int
		marks        string
	}{
		{"hz_castle_wall_xl", 25, 4, "S"},
		{"hz_castle_wall_xl", 25, 8, "ST"},
		{"hz_castle_wall_xl", 25, 9, "STU"},
		{"hz_rivers_bridges", 11, 2, "S"},
	} {
		m, _ := Named(c.name)
		checkPicture(t,
			everUsed(c.side, c.side, func(seed uint64) []snake.Point { return heads(unfold(t, c.name, c.side, c.snakes, 0, seed)[0]) }),
			rules.Board{Width: c.side, Height: c.side, Hazards: m.layout.marked(c.marks)}.String())
	}
}

func TestCastleFoodComesLateAndOnlyInTheGates(t *testing.T) {
	m, _ := Named("hz_castle_wall")
	for turn, b := range unfold(t, m.name, 11, 4, 20, 0) {
		offGate := func(p snake.Point) bool { return !slices.Contains(m.layout.marked("f"), p) }
		if len(b.Food) != min(max(turn-10, 0), 2) || slices.ContainsFunc(b.Food, offGate) {
			t.Fatalf("on turn %d:\n%v", turn, b)
		}
	}
}

func TestRiverFoodIsNeverOnAHazard(t *testing.T) {
	for _, minimum := range []int{0, 200} {
		state := begin(t, "hz_islands_bridges", "standard", Settings{MinimumFood: minimum, FoodSpawnChance: 100}, 0)
		state, b, _ := state.Setup(rules.Board{Width: 11, Height: 11}, ids(4))
		for turn := range 100 {
			state, b = state.Advance(b, turn+1)
		}
		if len(b.Food) < 50 || strings.Contains(b.String(), "*#") {
			t.Errorf("got\n%v", b)
		}
	}
}

func TestEveryMazeCanBeSolvedAndCountsItsLevel(t *testing.T) {
	m, _ := Named("solo_maze")
	for _, size := range m.Sizes() {
		state, b, _ := m.Begin(rules.Standard(), Settings{}, 0).Setup(rules.Board{Width: size.Width, Height: size.Height}, ids(1))
		for level := range 20 {
			sc := scene{Board: b}
			open, reached := sc.safeCells(), []snake.Point{b.Snakes[0].Body[0]}
			for i := 0; i < len(reached); i++ {
				open = slices.DeleteFunc(open, func(p snake.Point) bool {
					next := stepsBetween(p, reached[i]) == 1
					if next {
						reached = append(reached, p)
					}
					return next
				})
			}
			if sc.shownLevel() != level || len(b.Snakes[0].Body) != level+3 || len(b.Food) != 1 || !slices.Contains(reached, b.Food[0]) {
				t.Fatalf("level %d:\n%v", level, b)
			}
			b.Food = nil
			state, b = state.Advance(b, level+1)
		}
	}
}

func TestMazeFoodFleesFromTheSixthLevelAfterTheLargest(t *testing.T) {
	state, b, _ := begin(t, "solo_maze", "standard", Settings{}, 0).Setup(rules.Board{Width: 11, Height: 11}, ids(1))
	for level := range 10 {
		b.Food = []snake.Point{b.Snakes[0].Body[0].Step(snake.North)}
		if _, next := state.Advance(b, 1); slices.Equal(next.Food, b.Food) != (level < 8) {
			t.Errorf("level %d:\n%v", level, next)
		}
		b.Food = nil
		state, b = state.Advance(b, 1)
	}
}

func TestTheRoyaleBorderOutlastsAMapThatClearsItsHazards(t *testing.T) {
	state, b, _ := begin(t, "hz_hazard_pits", "royale", Settings{ShrinkEveryNTurns: 1}, 0).Setup(rules.Board{Width: 11, Height: 11}, nil)
	for turn := 1; turn <= 211; turn++ {
		state, b = state.Advance(b, turn)
	}
	if len(b.Hazards) != 120 {
		t.Errorf("want drained pits and one safe cell:\n%v", b)
	}
}

func TestAMapRefusesWithWhatItTakes(t *testing.T) {
	for want, c := range map[string]struct {
		name         string
		side, snakes int
	}{
		"the map arcade_maze cannot be played on 11x11; it takes 19x21":                           {"arcade_maze", 11, 2},
		"the map sinkholes cannot be played on 9x9; it takes 7x7, 11x11, 19x19":                   {"sinkholes", 9, 2},
		"the map standard cannot start snakes on 2x2; it takes any rectangle from 3x3 to 255x255": {"standard", 2, 1},
		"the map solo_maze seats 1 snake, not 2":                                                  {"solo_maze", 7, 2},
		"the map hz_hazard_pits seats at most 4 snakes, not 5":                                    {"hz_hazard_pits", 11, 5},
	} {
		_, _, err := begin(t, c.name, "standard", Settings{}, 0).Setup(rules.Board{Width: c.side, Height: c.side}, ids(c.snakes))
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
