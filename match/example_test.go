package match_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func ExampleGame_Record() {
	// A bot elsewhere. This one is served here, so that the example runs.
	server := httptest.NewServer(battlesnake.Handler(bot.Random{}, battlesnake.Info{}))
	defer server.Close()
	client, _ := battlesnake.NewClient(server.URL, nil)

	upwards := bot.Func(func(context.Context, bot.Position) snake.Move { return snake.North })
	players := []match.Player{match.Local("mine", upwards), match.Remote(client), match.Local("expert", bot.Expert{Nodes: 500})}

	setup := match.NewSetup(rules.Standard(), maps.Standard())
	setup.Timeout = 5 * time.Second
	game, err := setup.NewGame(1, players)
	if err != nil {
		log.Print(err)
		return
	}
	played, _ := game.Record(context.Background())
	fmt.Println(played.Players[played.Result.Winner].Name, "won")
	fmt.Println("mine:", played.Last().Board.Snakes[0].State.Cause)
	// Output:
	// expert won
	// mine: wall-collision
}
