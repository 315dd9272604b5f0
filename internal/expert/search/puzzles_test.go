package search

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

var puzzleFile = flag.String("puzzles", "testdata/puzzles.jsonl.gz", "gzipped lines of {state, expected}, under the standard rules")

type puzzle struct {
	Position
	expected []snake.Move
}

// readPuzzles has a reader of its own, because package battlesnake imports this one.
func readPuzzles(t testing.TB) (puzzles []puzzle) {
	t.Helper()
	file, err := os.Open(*puzzleFile)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var line struct {
			Expected []string
			State    struct {
				Board rules.Board
				You   struct{ ID string }
			}
		}
		if err := lines.Decode(&line); err != nil {
			t.Fatal(err)
		}
		p := puzzle{Position: Position{Board: line.State.Board, Ruleset: rules.Standard()}}
		p.Seat = slices.IndexFunc(p.Board.Snakes, func(s snake.Snake) bool { return s.ID == line.State.You.ID })
		// The board stays upside down, so up is south.
		for _, name := range line.Expected {
			p.expected = append(p.expected, snake.Directions()[slices.Index([]string{"down", "right", "up", "left"}, name)])
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

func TestSolvesPuzzles(t *testing.T) {
	for i, p := range readPuzzles(t) {
		result := Search(t.Context(), p.Position, Limits{Nodes: 50_000, Hasty: true})
		if !slices.Contains(p.expected, result.Move) {
			t.Errorf("puzzle %d: played %v with score %d, want one of %v, from seat %d of\n%v", i+1, result.Move, result.Score, p.expected, p.Seat, p.Board)
		}
	}
}
