// Package letter spells a move as one letter, as records and the socket protocols do.
package letter

import (
	"strings"

	"github.com/coil-arena/coil/snake"
)

// All are in the order of snake.Directions. A capital says that the snake grew by its move.
const All = "neswNESW"

// None stands for a snake that made no move.
const None = '-'

// Of names an absolute move.
func Of(move snake.Move, grew bool) byte {
	if grew {
		return All[4+move-snake.North]
	}
	return All[move-snake.North]
}

// Parse is the inverse of [Of].
func Parse(letter byte) (move snake.Move, grew, ok bool) {
	i := strings.IndexByte(All, letter)
	if i < 0 {
		return snake.Forward, false, false
	}
	return snake.Directions()[i%4], i >= 4, true
}
