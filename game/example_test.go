package game_test

import (
	"fmt"

	"github.com/coil-arena/coil/game"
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
