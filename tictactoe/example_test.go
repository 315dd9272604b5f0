package tictactoe_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/coil-arena/coil/tictactoe"
)

func Example() {
	var moves []tictactoe.Move
	if err := json.Unmarshal([]byte(`["0x", "3o", "1x", "4O"]`), &moves); err != nil {
		log.Fatal(err)
	}
	board, err := tictactoe.NewBoard(moves...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board, board.Analyze())
	fmt.Println(tictactoe.Expert(board, 0))
	// Output:
	// xx.oo.... [{2x win 1} {5x draw 5} {6x loss 2} {7x loss 2} {8x loss 2}]
	// 2x <nil>
}
