package game_test

import (
	"fmt"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func Example() {
	g := game.New(game.WithSize(6, 2), game.WithPlayers("maple")).
		PlaceSnake(snake.Point{X: 2, Y: 0}).
		PlaceFood(snake.Point{X: 1, Y: 0}).
		PlaceFood(snake.Point{X: 5, Y: 1})

	g = g.Update(snake.West).Update(snake.South)

	fmt.Print(g.Board())
	fmt.Println(g.Score("maple"), g.Elapsed(), g.Over())
	// Output:
	// . v < < . .
	// . A . . . *
	// A: id=maple
	// 1 200ms false
}

func ExampleGame_Err() {
	g := game.New().PlaceSnake(snake.Point{X: 6, Y: 0}).PlaceFood(snake.Point{X: 1, Y: 1})
	fmt.Println(g.Err())
	// Output: cannot place a snake at (6,0): (8,0) is off the 8×8 board
}

func ExampleParty() {
	b, _ := rules.ParseBoard(`
		. > > > A . .
		. . . B . . .
		. . . ^ . . .`)
	g := game.New(game.WithBoard(b), game.Party(90*time.Second)).Update()
	fmt.Println(g.Points(b.Snakes[0].ID), g.Over())
	// Output: 5 false
}

func ExampleGame_Boost() {
	b, _ := rules.ParseBoard("> > > A . . . *")
	g := game.New(game.WithBoard(b), game.Arena())
	fmt.Print(g.Update().Boost(0).Board())
	// Output: . . * > > A . *
}

func ExampleWithTwists() {
	g := game.New(game.WithSize(12, 12), game.WithRuleset(rules.Classic()), game.WithTwists(game.Portals, game.Darkness), game.WithPlayers("a")).Start()
	fmt.Println(len(g.Props().Portals), g.Props().Sight)
	// Output: 4 6
}

func ExampleGame_UpdateInto() {
	g := game.New().PlaceSnake(snake.Point{X: 4, Y: 4}).PlaceFood(snake.Point{X: 2, Y: 4}).Start()
	// Each turn is played into the buffer that the turn before it is not in.
	var buffers [2]game.Buffer
	for !g.Over() {
		g = g.UpdateInto(&buffers[g.Turn()%2], snake.West)
	}
	fmt.Println(g.Turn(), g.Board().Snakes[0].State.Cause == snake.OutOfBounds)
	// Output: 5 true
}
