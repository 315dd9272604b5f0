package battlesnake_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// A complete bot server. Try it with: coil play -u localhost:8000 -u simple -v
func Example() {
	survive := func(_ context.Context, p bot.Position) snake.Move {
		for _, move := range snake.Directions() {
			after := p.Ruleset.Turn(p.Board, slices.Repeat([]snake.Move{move}, p.Seat+1))
			if after.Snakes[p.Seat].Alive() {
				return move
			}
		}
		return snake.Forward
	}
	handler := battlesnake.Handler(bot.Func(survive), battlesnake.Info{Color: "#3b82f6"})
	log.Fatal(http.ListenAndServe("localhost:8000", handler))
}

func ExampleClient_Move() {
	server := httptest.NewServer(battlesnake.Handler(bot.Simple{}, battlesnake.Info{}))
	defer server.Close()

	b, _ := rules.ParseBoard(`
		. . .
		> > A
		. . *`)
	board := battlesnake.NewBoard(b)
	client, _ := battlesnake.NewClient(server.URL, nil)
	request := battlesnake.Request{Game: battlesnake.Game{Timeout: 60_000}, Board: board, You: board.Snakes[0]}
	answer, err := client.Move(context.Background(), request)
	fmt.Println(board.Food, answer.Move, err)
	// Output: [{2 0}] down <nil>
}
