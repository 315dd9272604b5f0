package suite

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/snake"
)

const playedMark, wantedMark = "✗", "✓"

// picture draws a test's board with marks on the cells that were played and wanted.
// A move into the wall is marked outside the board.
func picture(test gamefile.Test, played []snake.Move) string {
	b := test.Frame.Board
	cells := map[snake.Point]string{}
	var facts []string
	y := 0
	for line := range strings.Lines(gamefile.Draw(&test.Header, test.Frame)) {
		if strings.Contains(line, ":") {
			facts = append(facts, line)
			continue
		}
		for x, cell := range strings.Fields(line) {
			cells[snake.Point{X: x, Y: y}] = cell
		}
		y++
	}
	head := b.Snakes[test.Seat].Body[0]
	// Of moves that pass only by not being refused, a wall or a body is nothing to want.
	wanted := slices.DeleteFunc(slices.Clone(test.Wanted.Moves()), func(move snake.Move) bool {
		cell := cells[test.Header.Ruleset.Step(b, head, move)]
		return !test.Wanted.Listed() && strings.IndexAny(cell, ".*#") != 0
	})
	for mark, moves := range map[string][]snake.Move{playedMark: played, wantedMark: wanted} {
		for _, move := range moves {
			p := test.Header.Ruleset.Step(b, head, move)
			cells[p] = mark + strings.TrimPrefix(cells[p], ".")
		}
	}
	letter := strings.TrimRight(cells[head], "*#0123456789")
	legend := fmt.Sprintf("%s is to move: %s played, %s wanted\n", letter, playedMark, wantedMark)
	return layOut(cells) + strings.Join(slices.Insert(facts, 0, legend), "")
}

func layOut(cells map[snake.Point]string) string {
	var least, most snake.Point
	width := 1
	for p, cell := range cells {
		least, most = snake.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}, snake.Point{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
		width = max(width, utf8.RuneCountInString(cell))
	}
	var text strings.Builder
	for y := least.Y; y <= most.Y; y++ {
		var row strings.Builder
		for x := least.X; x <= most.X; x++ {
			fmt.Fprintf(&row, "%-*s ", width, cells[snake.Point{X: x, Y: y}])
		}
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return text.String()
}
