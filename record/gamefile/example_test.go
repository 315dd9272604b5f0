package gamefile_test

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/coil-arena/coil/record/gamefile"
)

func Example() {
	log, _ := os.Open("testdata/game.jsonl") // or a .coil record, an engine's export, a request, a text board
	defer log.Close()
	file, err := gamefile.Read(context.Background(), log.Name(), log, gamefile.Hints{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for frame := range file.Between(0, 2) {
		fmt.Println("turn", frame.Turn, "heads", frame.Board.Snakes[0].Body[0], frame.Board.Snakes[1].Body[0])
	}

	var coil bytes.Buffer
	_ = gamefile.Write(&coil, file.Record)
	again, _ := gamefile.Read(context.Background(), "game.coil", &coil, gamefile.Hints{})
	fmt.Println(again.Players[again.Result.Winner].Name, "won on turn", again.Last().Turn)
	// Output:
	// turn 0 heads (4,0) (2,4)
	// turn 1 heads (4,1) (2,3)
	// turn 2 heads (4,2) (1,3)
	// Fern won on turn 5
}
