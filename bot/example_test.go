package bot_test

import (
	"context"
	"fmt"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
)

func Example() {
	ctx := context.Background()
	g := game.New(game.WithSize(11, 11), game.WithRuleset(rules.Standard()), game.WithPlayers("a", "b")).Start()
	for g.Err() == nil && !g.Over() {
		g = g.Update(bot.Simple{}.Move(ctx, bot.View(g, 0)), bot.Random{}.Move(ctx, bot.View(g, 1)))
	}
	fmt.Println(g.Leader())
	// Output: a true
}

func ExampleExpert_Analyze() {
	board, _ := rules.ParseBoard(`
		. . . . .
		> > > A .
		. > B . .
		A: length=6`)
	found := bot.Expert{Nodes: 10_000}.Analyze(context.Background(), bot.Position{Board: board, Ruleset: rules.Standard()})
	fmt.Printf("%v: a %.0f%% chance, and a win in %d turns; proven: %t\n", found.Move, 100*found.Chance, found.WinsIn, found.Proven)
	fmt.Println(found.Line)
	// Output:
	// south: a 100% chance, and a win in 7 turns; proven: true
	// [[south west] [west west] [west north] [north north] [north south] [west south] [south north]]
}
