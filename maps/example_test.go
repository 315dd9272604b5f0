package maps_test

import (
	"fmt"
	"log"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
)

func ExampleFromDrawing() {
	moat, err := maps.FromDrawing("moat", `
		S . # . .
		. . 2 . .
		. . # . S`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(game.New(game.WithMap(moat), game.WithSize(5, 3), game.WithPlayers("a", "b")).Start().Board())

	_, err = maps.FromDrawing("typo", "S . .\n. x .")
	fmt.Println(err)
	// Output:
	// A  .  #  .  .
	// *  *  #2 .  .
	// .  .  #  .  B
	// A: length=3
	// B: length=3
	// row 2 of the drawing has "x", but a cell must be one of . # 2 S
}
