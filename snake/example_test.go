package snake_test

import (
	"fmt"

	"github.com/coil-arena/coil/snake"
)

func ExampleSpawn() {
	s := snake.Spawn(snake.Point{X: 4, Y: 4})
	fmt.Println(s.Body, s.Alive())
	// Output: [(4,4)] true
}

func ExampleSnake_Move() {
	start := snake.Spawn(snake.Point{X: 1, Y: 1}).Grow().Grow()
	fmt.Println(start.Move(snake.East).Move(snake.Left).Move(snake.Right).Body)
	fmt.Println(start.Body)
	// Output:
	// [(3,0) (2,0) (2,1)]
	// [(1,1) (1,1) (1,1)]
}

func ExampleSnake_Extend() {
	s := snake.Spawn(snake.Point{X: 2, Y: 5})
	fmt.Println(s.Extend(snake.South).Extend(snake.South).Move(snake.West).Body)
	// Output: [(1,7) (2,7) (2,6)]
}

func ExampleSnake_Feed() {
	s := snake.Snake{Health: 98, Body: []snake.Point{{X: 1, Y: 0}, {X: 1, Y: 1}, {X: 1, Y: 2}}}
	s = s.Feed(100)
	fmt.Println(s.Body, s.Health)
	// Output: [(1,0) (1,1) (1,2) (1,2)] 100
}

func ExampleSnake_Step() {
	s := snake.Spawn(snake.Point{X: 1, Y: 1}).Extend(snake.East)
	fmt.Println(s.Step(snake.Left))
	// Output: (2,0) true
}
