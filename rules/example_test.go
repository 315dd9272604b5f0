package rules_test

import (
	"fmt"
	"log"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func ExampleRuleset_Turn() {
	board, err := rules.ParseBoard(`
		> > A * .
		. . . . .
		. B < < .`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(rules.Standard().Turn(board, []snake.Move{snake.East, snake.North}))
	// Output:
	// . > > A .
	// . B . . .
	// . ^ < . .
	// A: length=4
	// B: health=99
}
