package rules

import "github.com/coil-arena/coil/internal/board/drawing"

// String draws the board as text that [ParseBoard] reads back:
//
//	. > > A
//	# ^ . *
//	A: health=90 length=5
//
// A capital is a head, and each arrow is a part that points to the one before
// it. * is food and # a hazard. The lines below add what a drawing cannot
// show. docs/reference/boards.md has the whole format.
func (b Board) String() string { return drawing.Of(drawing.Board(b)).Text(nil) }
