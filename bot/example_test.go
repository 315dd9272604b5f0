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
	for !g.Over() {
		g = g.Update(bot.Simple{}.Move(ctx, bot.View(g, 0)), bot.Random{}.Move(ctx, bot.View(g, 1)))
	}
	fmt.Println(g.Leader())
	// Output: a true
}
