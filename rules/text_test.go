package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/memtest"
	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/snake"
)

func TestCoiledSnakesThatCoverTheSameCellsDiffer(t *testing.T) {
	for picture, want := range map[string]string{
		"> > v\nA < <\n": "[(0,1) (1,1) (2,1) (2,0) (1,0) (0,0)]",
		"v < <\nA > ^\n": "[(0,1) (0,0) (1,0) (2,0) (2,1) (1,1)]",
		"v < v\nA ^ <\n": "[(0,1) (0,0) (1,0) (1,1) (2,1) (2,0)]",
	} {
		b := mustParse(t, picture)
		if got := fmt.Sprint(b.Snakes[0].Body); got != want {
			t.Errorf("%sis read as %s, want %s", picture, got, want)
		}
		if b.String() != picture {
			t.Errorf("%sis drawn as\n%v", picture, b)
		}
	}
}

func TestParseBoardReadsWhatEditorsSave(t *testing.T) {
	want := "> A *\n. . #\nA: length=4\n"
	if got := mustParse(t, "\ufeff\r\n\t>  A\t* \r\n\r\n  . . #\rA:  length=4 \r\n").String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestParseBoardNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "no board",
		". .\n. . .":               "line 2: the row has 3 cells, but the first row has 2",
		"..>A":                     `line 1: "..>A" is not a cell`,
		"A .\n\n. A":               "line 3: snake A has two heads",
		"A . .\n. > .":             "line 2: the arrow in column 2 leads to no head",
		"> v\n^ <":                 "line 1: the arrow in column 1 leads to no head",
		"> A <":                    "line 1: snake A forks: two arrows point to row 1, column 2",
		"A .\nB: health=3":         "line 2: snake B has no head on the board",
		"> A\nA: length=1":         "line 2: snake A has length=1, but 2 parts are shown",
		"A\nA: helth=3":            `line 2: unknown fact "helth"; did you mean "health"?`,
		"A\nA: health=101":         `line 2: health is "101", but must be a number from 0 to 100`,
		"A\nA: hungry":             `line 2: "hungry" is not a fact`,
		"A\nA: id=\"x":             "line 2: id has a broken quoted value",
		"A\nA: body=(0,0)":         "line 2: snake A is both drawn and given as body=",
		".\nA: body=1,2":           `line 2: body has "1,2"`,
		strings.Repeat(". ", 256):  "line 1: a board is at most 255×255",
		strings.Repeat(".\n", 256): "line 256: a board is at most 255×255",

		strings.Repeat("#99999 ", 11): "line 1: asks for more than 1048576",
	} {
		if _, err := ParseBoard(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func checkRoundTrip(t rapid.TB, b Board) {
	t.Helper()
	back, err := ParseBoard(b.String())
	if err != nil {
		t.Fatalf("%v in\n%v", err, b)
	}
	for _, points := range []*[]snake.Point{&b.Food, &b.Hazards} {
		*points = slices.SortedFunc(slices.Values(*points), func(p, q snake.Point) int {
			return (p.Y-q.Y)*b.Width + p.X - q.X
		})
	}
	if diff := cmp.Diff(b, back, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%v(-drawn +read)\n%s", b, diff)
	}
}

func TestRecordedBoardsSurviveBeingDrawn(t *testing.T) {
	for _, turn := range readRecordedTurns(t) {
		if strings.Contains(turn.Board.String(), "body=") {
			t.Fatalf("a position from a real game could not be drawn:\n%v", turn.Board)
		}
	}
}

func TestAnyBoardSurvivesBeingDrawn(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) { checkRoundTrip(t, anyBoard(t)) })
}

func FuzzParseBoard(f *testing.F) {
	f.Add(". > A\n#2 ^* .\nA: id=\"a b\" health=3 length=5\nB: out=hazard body=(1,1)(-1,0)")
	f.Fuzz(func(t *testing.T, text string) {
		defer memtest.Watch(t, 1000*maxRepeats, len(text))() // it is read twice, and drawn
		if b, err := ParseBoard(text); err == nil {
			checkRoundTrip(t, b)
		}
	})
}
