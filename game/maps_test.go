package game_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func sizesOf(m maps.Map) []maps.Size {
	if m.Sizes() == nil {
		return []maps.Size{{Width: 7, Height: 7}, {Width: 6, Height: 12}, {Width: 11, Height: 11}}
	}
	return m.Sizes()
}

// endure plays an endless game, in which snakes come back, and checks every board.
func endure(t *testing.T, m maps.Map, r rules.Ruleset, size maps.Size, snakes, pace, turns int) {
	t.Helper()
	var ids []string
	for i := range snakes {
		ids = append(ids, strconv.Itoa(i))
	}
	g := game.New(game.Endless(), game.WithMap(m), game.WithRuleset(r), game.WithSize(size.Width, size.Height),
		game.WithMapSettings(maps.Settings{MinimumFood: 1, FoodSpawnChance: 15, ShrinkEveryNTurns: pace}),
		game.WithPlayers(ids...), game.WithSeed(uint64(size.Width))).Start()
	moves := make([]snake.Move, snakes)
	for g.Err() == nil && g.Turn() < turns {
		b := g.Board()
		points := slices.Concat(b.Food, b.Hazards)
		for seat, s := range b.Snakes {
			if moves[seat] = (bot.Random{}).Move(t.Context(), bot.View(g, seat)); s.Alive() {
				points = append(points, s.Body...)
			}
		}
		if slices.ContainsFunc(points, func(p snake.Point) bool { return !b.Contains(p) }) {
			t.Fatalf("%s, %s: something is off the board on turn %d:\n%v", m.Name(), r.Name, g.Turn(), b)
		}
		if g = g.Update(moves...); g.Turn()%25 == 0 {
			if rejoined := g.Join(ids[g.Turn()/25%snakes]); rejoined.Err() == nil {
				g = rejoined
			}
		}
	}
	if g.Err() != nil {
		t.Errorf("%s, %s, %v: %v", m.Name(), r.Name, size, g.Err())
	}
}

func TestEveryMapRuns1000TurnsUnderEveryRuleset(t *testing.T) {
	if len(maps.All()) != 25 {
		t.Errorf("there are %d maps", len(maps.All()))
	}
	for _, m := range maps.All() {
		for i, r := range rules.All() {
			sizes := sizesOf(m)
			endure(t, m, r, sizes[i%min(len(sizes), 3)], min(m.MaxSnakes(), 3), []int{25, 0, 3}[i%3], 1000)
		}
	}
}

func TestEveryMapSeatsItsMostSnakesOnEverySize(t *testing.T) {
	for _, m := range maps.All() {
		for _, size := range sizesOf(m) {
			endure(t, m, rules.Standard(), size, m.MaxSnakes(), 2, 25)
		}
	}
}

func TestAPositionIsTakenUpAsItIs(t *testing.T) {
	const picture = "> > A . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n"
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	scatter, _ := maps.Named("hz_scatter")
	g := game.New(game.WithPosition(b, 41), game.WithMap(scatter)).Start()
	if g.Turn() != 41 || g.Board().String() != picture {
		t.Errorf("on turn %d:\n%v", g.Turn(), g.Board())
	}
	if g = g.Update(); g.Turn() != 42 || len(g.Board().Hazards) != 1 {
		t.Errorf("on turn %d:\n%v", g.Turn(), g.Board())
	}
	if err := game.New(game.WithPosition(b, 0), game.WithPlayers("a", "b")).Start().Err(); err == nil {
		t.Error("a player with no snake was let in")
	}
}
