package rules_test

import (
	"fmt"
	"log"
	"testing"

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

// A search keeps one buffer for each depth, and then allocates nothing.
func ExampleRuleset_TurnInto() {
	board, _ := rules.ParseBoard(`
		. . .
		> > A`)
	r, buffers := rules.Standard(), make([]rules.Buffer, 4)

	var countPaths func(b rules.Board, depth int) int
	countPaths = func(b rules.Board, depth int) (paths int) {
		if depth == len(buffers) {
			return 1
		}
		var safe [4]snake.Move
		for _, move := range r.AppendSafeMoves(safe[:0], b, 0) {
			paths += countPaths(r.TurnInto(&buffers[depth], b, []snake.Move{move}), depth+1)
		}
		return paths
	}
	fmt.Printf("safe now: %v\n", r.AppendSafeMoves(nil, board, 0))
	fmt.Println("ways to last four turns:", countPaths(board, 0))
	fmt.Println("allocations:", testing.AllocsPerRun(10, func() { countPaths(board, 0) }))
	// Output:
	// safe now: [north]
	// ways to last four turns: 3
	// allocations: 0
}
