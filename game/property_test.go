package game_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const maxTurns = 60

func mapNames() (names []string) {
	for _, m := range maps.All() {
		names = append(names, m.Name())
	}
	return names
}

func anyOptions(t *rapid.T) []game.Option {
	width := rapid.IntRange(4, 12).Draw(t, "width")
	size := maps.Size{Width: width, Height: rapid.SampledFrom([]int{width, 5}).Draw(t, "height")}
	m, _ := maps.Named(rapid.SampledFrom(mapNames()).Draw(t, "map"))
	if m.Sizes() != nil {
		size = m.Sizes()[0]
	}
	options := []game.Option{
		game.WithSize(size.Width, size.Height),
		game.WithRuleset(rapid.SampledFrom(rules.All()).Draw(t, "ruleset")),
		game.WithMap(m),
		game.WithMapSettings(maps.Settings{
			MinimumFood:       rapid.IntRange(0, 10).Draw(t, "minimum food"),
			FoodSpawnChance:   rapid.IntRange(0, 100).Draw(t, "food chance"),
			ShrinkEveryNTurns: rapid.IntRange(0, 10).Draw(t, "shrink"),
		}),
		game.WithSeed(rapid.Uint64().Draw(t, "seed")),
		game.WithPlayers([]string{"a", "b", "c", "d"}[:rapid.IntRange(1, min(m.MaxSnakes(), 4)).Draw(t, "players")]...),
	}
	if rapid.Bool().Draw(t, "endless") {
		options = append(options, game.Endless())
	}
	return options
}

// play returns every turn of a game between random bots.
func play(t *rapid.T, options []game.Option) []game.Game {
	g := game.New(options...).Start()
	turns := []game.Game{g}
	for !g.Over() && g.Turn() < maxTurns {
		if g.Err() != nil {
			t.Fatal(g.Err())
		}
		var moves []snake.Move
		for seat := range g.Board().Snakes {
			moves = append(moves, bot.Random{}.Move(context.Background(), bot.View(g, seat)))
		}
		g = g.Update(moves...)
		turns = append(turns, g)
	}
	return turns
}

func describe(g game.Game) string {
	b := g.Board()
	return fmt.Sprint(b.Snakes, b.Food, b.Hazards, g.Events(), g.Score("a"), g.Score("b"), g.Turn(), g.Over())
}

func TestNoCallChangesAnEarlierGame(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var (
			games        = play(t, anyOptions(t))
			descriptions []string
		)
		for _, g := range games {
			descriptions = append(descriptions, describe(g))
		}
		// Branching from old values is what would expose shared memory.
		for range 40 {
			g := games[rapid.IntRange(0, len(games)-1).Draw(t, "game")]
			p := snake.Point{X: rapid.IntRange(0, 4).Draw(t, "x"), Y: rapid.IntRange(0, 4).Draw(t, "y")}
			for _, next := range []game.Game{g.Update(snake.Left), g.PlaceFood(p), g.PlaceSnake(p), g.Join("a"), g.Join("e"), g.Leave("a")} {
				games, descriptions = append(games, next), append(descriptions, describe(next))
			}
		}
		for i, g := range games {
			if now := describe(g); now != descriptions[i] {
				t.Fatalf("changed from\n%s\nto\n%s", descriptions[i], now)
			}
		}
	})
}

func TestASeedRepeatsItsGame(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		options := anyOptions(t)
		same := func(a, b game.Game) bool { return describe(a) == describe(b) }
		if !slices.EqualFunc(play(t, options), play(t, options), same) {
			t.Fatal("two games with one seed differ")
		}
	})
}

func TestLengthChangesOnlyByEating(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		turns := play(t, anyOptions(t))
		if turns[0].Ruleset().Constrictor || turns[0].Map().Name() == "solo_maze" {
			return
		}
		for i, g := range turns[1:] {
			before := turns[i].Board()
			for seat, s := range g.Board().Snakes {
				want := len(before.Snakes[seat].Body)
				if before.Snakes[seat].Alive() && slices.Contains(before.Food, s.Body[0]) {
					want++
				}
				if len(s.Body) != want || g.Score(s.ID) != want-3 {
					t.Fatalf("%s has length %d and score %d after\n%v", s.ID, len(s.Body), g.Score(s.ID), before)
				}
			}
		}
	})
}

func TestFoodNeverLandsOnASnakeOrOnFood(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		for _, g := range play(t, anyOptions(t)) {
			b := g.Board()
			for i, p := range b.Food {
				covers := func(s snake.Snake) bool { return s.Alive() && slices.Contains(s.Body, p) }
				if !b.Contains(p) || slices.Contains(b.Food[:i], p) || slices.ContainsFunc(b.Snakes, covers) {
					t.Fatalf("food at %v in\n%v", p, b)
				}
			}
		}
	})
}
