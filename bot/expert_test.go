package bot

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func playOut(t *testing.T, maxTurns int, bots []Bot, options ...game.Option) game.Game {
	t.Helper()
	var ids []string
	for seat := range bots {
		ids = append(ids, fmt.Sprint(seat))
	}
	g := game.New(append(options, game.WithPlayers(ids...))...).Start()
	if g.Err() != nil {
		t.Fatal(g.Err())
	}
	for moves := make([]snake.Move, len(bots)); !g.Over() && g.Turn() < maxTurns; g = g.Update(moves...) {
		for seat, b := range bots {
			moves[seat] = b.Move(t.Context(), View(g, seat))
		}
	}
	return g
}

func winsOf(t *testing.T, games int, r rules.Ruleset, bots ...Bot) (wins int) {
	for seed := range games {
		g := playOut(t, 1500, bots, game.WithSize(11, 11), game.WithRuleset(r), game.WithSeed(uint64(seed)))
		if g.Over() && g.Board().Snakes[0].Alive() {
			wins++
		}
	}
	return wins
}

func TestExpertBeatsSimpleUnderEveryRuleset(t *testing.T) {
	for _, r := range rules.All() {
		r.Solo = false // or the game would go on after it is decided
		if wins := winsOf(t, 6, r, Expert{Nodes: 200}, Simple{}); wins < 5 {
			t.Errorf("%s: it won %d of 6", r.Name, wins)
		}
	}
}

func TestLevelsAreInOrder(t *testing.T) {
	for _, r := range []rules.Ruleset{rules.Classic(), rules.Standard()} {
		if wins := winsOf(t, 30, r, easy, Simple{}); wins > 10 {
			t.Errorf("%s: easy won %d of 30 against simple", r.Name, wins)
		}
		if wins := winsOf(t, 30, r, medium, Simple{}); wins < 18 {
			t.Errorf("%s: medium won %d of 30 against simple", r.Name, wins)
		}
	}
}

func TestExpertFillsAClassicBoard(t *testing.T) {
	for _, size := range [][2]int{{4, 4}, {6, 5}, {7, 8}, {8, 8}, {3, 10}, {3, 3}, {5, 7}, {11, 11}, {12, 12}, {20, 20}} {
		for seed := range max(1000/(size[0]*size[1])/3, 1) {
			r := rules.Classic()
			r.Wrap = seed%2 == 1
			g := playOut(t, 100_000, []Bot{Expert{Nodes: 100}}, game.WithSize(size[0], size[1]), game.WithRuleset(r), game.WithSeed(uint64(seed)))
			if !g.Over() || !g.Board().Snakes[0].Alive() {
				t.Errorf("seed %d, turn %d:\n%v", seed, g.Turn(), g.Board())
			}
		}
	}
}

func TestExpertLivesOnEveryMap(t *testing.T) {
	for _, m := range maps.All() {
		size := append(m.Sizes(), maps.Size{Width: 11, Height: 11})[0]
		g := playOut(t, 40, []Bot{Expert{Nodes: 100}}, game.WithMap(m), game.WithSize(size.Width, size.Height), game.WithRuleset(rules.Standard()))
		if g.Over() {
			t.Errorf("%s, turn %d:\n%v", m.Name(), g.Turn(), g.Board())
		}
	}
}

func TestExpertOutlastsACrowdOfTheMediumLevel(t *testing.T) {
	royale, _ := rules.Named("royale")
	if wins := winsOf(t, 10, royale, Expert{Nodes: 600}, medium, medium, medium); wins < 6 {
		t.Errorf("it won %d of 10", wins)
	}
}

func TestExpertTakesItsTimeInTheMaze(t *testing.T) {
	maze, _ := maps.Named("solo_maze")
	for _, damage := range []int{maze.HazardDamage(), rules.Standard().HazardDamage} {
		solo := rules.Ruleset{Solo: true, HazardDamage: damage}
		if g := playOut(t, 500, []Bot{Expert{Nodes: 300}}, game.WithMap(maze), game.WithSize(19, 19), game.WithRuleset(solo)); g.Over() {
			t.Errorf("with a damage of %d, on turn %d:\n%v", damage, g.Turn(), g.Board())
		}
	}
}

func TestExpertPlaysSixteenSnakes(t *testing.T) {
	bots := []Bot{Expert{Nodes: 300}}
	for range 15 {
		bots = append(bots, Random{})
	}
	for _, side := range []int{19, 60} {
		if g := playOut(t, 250, bots, game.WithSize(side, side), game.WithRuleset(rules.Standard())); !g.Board().Snakes[0].Alive() {
			t.Errorf("on %d×%d it was out by turn %d: %+v", side, side, g.Turn(), g.Board().Snakes[0].State)
		}
	}
}

func TestExpertAnswersWithNoTimeAndWithNoLimit(t *testing.T) {
	b, err := rules.ParseBoard("A < < .\n. . . .\n. . . .\n. . * .")
	if err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{ended, t.Context()} {
		if move := (Expert{}).Move(ctx, Position{Board: b, Ruleset: rules.Standard()}); move != snake.South {
			t.Errorf("played %v", move)
		}
	}
}

func TestExpertOptions(t *testing.T) {
	for name, want := range map[string]Expert{
		"expert": {}, "expert:full": {}, "expert:easy": easy, "expert:20ms": {Time: 20 * time.Millisecond}, "expert:5000nodes": {Nodes: 5000},
		"expert:1.5s,4threads,64MB": {Time: 1500 * time.Millisecond, Threads: 4, TableBytes: 64 << 20},
	} {
		if got, err := Named(name); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{
		"expret:20ms": `did you mean "expert"`, "simple:20ms": "takes no options", "expert:": "no option", "expert:20": "limits such as 20ms",
		"expert:easy,20ms": "goes alone", "expert:0s": "above 0", "expert:0threads": "from 1 to 256", "expert:9999MB": "from 1 to 1024", "expert:9nodes,2threads": "not both",
	} {
		if _, err := Named(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
