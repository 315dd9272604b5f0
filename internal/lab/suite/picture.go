package suite

import (
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/board/drawing"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/snake"
)

const playedMark, wantedMark = "✗", "✓"

// picture draws a test's board with marks on the cells that were played and wanted.
// A move into the wall is marked outside the board.
func picture(test gamefile.Test, played []snake.Move) string {
	b, head := test.Frame.Board, test.Frame.Board.Snakes[test.Seat].Body[0]
	settings, board := textboard.Draw(&test.Header, test.Frame)
	// Of moves that pass only by not being refused, one that dies at once is nothing to want.
	wanted := slices.DeleteFunc(slices.Clone(test.Wanted.Moves()), func(move snake.Move) bool {
		return !test.Wanted.Listed() && test.Header.Ruleset.Fatal(b, test.Seat, move) != ""
	})
	for mark, moves := range map[string][]snake.Move{playedMark: played, wantedMark: wanted} {
		for _, move := range moves {
			p := test.Header.Ruleset.Step(b, head, move)
			board.Cells[p] = mark + board.Cells[p]
		}
	}
	board.Notes = fmt.Sprintf("%s is to move: %s played, %s wanted\n", drawing.Label(test.Seat), playedMark, wantedMark) + settings + board.Notes
	return board.Text(nil)
}
