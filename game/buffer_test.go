package game_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestAGameInTwoBuffersIsTheSameGame(t *testing.T) {
	size, two := game.WithSize(11, 11), game.WithPlayers("a", "b")
	kinds := map[string][]game.Option{
		"party":       {size, game.WithPlayers("a", "b", "c"), game.Party(30 * time.Second)},
		"arena":       {game.WithSize(30, 30), game.Arena(), game.WithMapSettings(maps.Settings{MinimumFood: 40})},
		"constrictor": {size, two, game.WithRuleset(rules.Ruleset{Name: "constrictor", Constrictor: true})},
		"twists":      {size, game.WithPlayers("a"), game.WithTwists(game.Portals, game.Walls, game.Poison, game.Flip, game.Restless, game.Darkness)},
	}
	for _, m := range maps.All() {
		kinds[m.Name()] = []game.Option{size, game.WithPlayers([]string{"a", "b", "c"}[:min(m.MaxSnakes(), 3)]...), game.WithRuleset(rules.Standard()), game.WithMap(m)}
		if sizes := m.Sizes(); sizes != nil {
			kinds[m.Name()][0] = game.WithSize(sizes[0].Width, sizes[0].Height)
		}
	}
	for kind, options := range kinds {
		for seed := range uint64(5) {
			plain := game.New(append(slices.Clip(options), game.WithSeed(seed))...).Start()
			if plain.Err() != nil {
				t.Fatal(kind, plain.Err())
			}
			buffered, buffers, chance := plain, new([2]game.Buffer), rand.New(rand.NewPCG(seed, 0))
			both := func(change func(game.Game) game.Game) { plain, buffered = change(plain), change(buffered) }
			for turn := 0; turn < 300 && !plain.Over(); turn++ {
				if id := strconv.Itoa(turn); kind == "arena" && turn%10 == 0 && plain.Join(id).Err() == nil {
					both(func(g game.Game) game.Game { return g.Join(id).PlaceBounty(id, 5) })
				}
				moves := make([]snake.Move, len(plain.Board().Snakes))
				for seat, s := range plain.Board().Snakes {
					if s.Alive() && chance.IntN(20) > 0 {
						moves[seat] = bot.Simple{}.Move(t.Context(), bot.View(plain, seat))
					}
				}
				plain, buffered = plain.Update(moves...), buffered.UpdateInto(&buffers[turn%2], moves...)
				if kind == "arena" && turn%3 == 0 {
					both(func(g game.Game) game.Game { return g.Boost(len(moves) / 2) })
				}
				describe := func(g game.Game) string {
					return fmt.Sprint(g.Board().Snakes, g.Board().Food, g.Board().Hazards, g.Events(), g.Over())
				}
				if describe(plain) != describe(buffered) || !reflect.DeepEqual(plain.Props(), buffered.Props()) {
					t.Fatalf("%s, seed %d, turn %d:\n%s\nis not\n%s", kind, seed, turn, describe(buffered), describe(plain))
				}
			}
		}
	}
}
