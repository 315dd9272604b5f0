package battlesnake_test

import (
	"context"
	"encoding/json"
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

func ExampleRequest_Position() {
	var request battlesnake.Request
	_ = json.Unmarshal([]byte(`{"turn":4,"board":{"width":4,"height":2,"food":[{"x":3,"y":0}]},
		"you":{"id":"a","health":96,"body":[{"x":1,"y":1},{"x":0,"y":1}]}}`), &request)

	position, _ := request.Position()
	fmt.Print(position.Board)

	back := battlesnake.NewRequest(position)
	fmt.Println(back.Turn, back.You.Head, back.Board.Food)
	// Output:
	// > A . .
	// . . . *
	// A: health=96
	// 4 {1 1} [{3 0}]
}

func ExampleCallbacks() {
	server := httptest.NewServer(battlesnake.Callbacks{
		Start: func(_ context.Context, r battlesnake.Request) { fmt.Println("game", r.Game.ID, "starts") },
		Move: func(ctx context.Context, r battlesnake.Request, p bot.Position) (snake.Move, string) {
			return bot.Simple{}.Move(ctx, p), "hello, " + r.Game.ID
		},
		End: func(_ context.Context, r battlesnake.Request) { fmt.Println("game", r.Game.ID, "ends") },
	}.Handler(battlesnake.Info{Color: "#22c55e"}))
	defer server.Close()

	// An engine would do the rest.
	board, _ := rules.ParseBoard("> A\n. .")
	request := battlesnake.NewRequest(bot.Position{Board: board, Ruleset: rules.Standard()})
	request.Game.ID, request.Game.Timeout = "g1", 10_000
	client, _ := battlesnake.NewClient(server.URL, nil)
	_ = client.Start(context.Background(), request)
	fmt.Println(client.Move(context.Background(), request))
	_ = client.End(context.Background(), request)
	// Output:
	// game g1 starts
	// {down hello, g1} <nil>
	// game g1 ends
}
