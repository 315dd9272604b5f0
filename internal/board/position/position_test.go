package position

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func board(t *testing.T, picture string) rules.Board {
	t.Helper()
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestABoardThatHoldsTooMuchIsRefused(t *testing.T) {
	heap := func(n int) []snake.Point { return make([]snake.Point, n) }
	for want, b := range map[string]rules.Board{
		"200000 pieces of food, and the limit on a 255×255 board is 66049": {Width: 255, Height: 255, Food: heap(200_000)},
		"40000 parts of snakes, and the limit on a 7×7 board is 1416":      {Width: 7, Height: 7, Snakes: slices.Repeat([]snake.Snake{{Body: heap(20_000)}}, 2)},
		"2000 parts of snakes":   {Width: 7, Height: 7, Snakes: make([]snake.Snake, 2000)},
		"20000 layers of hazard": {Width: 11, Height: 11, Hazards: heap(20_000)},
		"1025 bytes":             {Width: 7, Height: 7, Snakes: []snake.Snake{{ID: strings.Repeat("a", 1025)}}},
		// A snail that fills the board.
		"<nil>": {Width: 25, Height: 25, Hazards: heap(625 * 626 / 2), Snakes: []snake.Snake{{Body: heap(626)}}},
	} {
		if got := fmt.Sprint(CheckSize(b)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDeadSnakesThatAreListedAreMarked(t *testing.T) {
	const empty = ". . . .\n. . . .\n. . . .\n"
	for _, c := range []struct{ name, snakes, want string }{
		{"coiled", "A: body=(0,0)(0,0)(0,0)\nB: body=(2,0)(2,1)(2,1)", ","},
		{"no health", "A: body=(0,0)\nB: health=0 body=(2,0)", ",out-of-health"},
		{"in the wall", "A: body=(0,0)\nB: body=(4,0)(3,0)", ",wall-collision"},
		{"in its neck", "A: body=(0,0)\nB: body=(2,0)(3,0)(2,0)", ",snake-self-collision"},
		{"in a body", "A: body=(0,0)(1,0)(2,0)\nB: body=(1,0)(1,1)", ",snake-collision"},
		{"the asked snake on a body", "A: body=(1,0)(1,1)\nB: body=(0,0)(1,0)(2,0)", ","},
		{"the asked snake on a longer one's head", "A: body=(1,0)(0,0)\nB: body=(1,0)(2,0)(3,0)", ",head-collision"},
		{"a shorter head", "A: body=(0,2)\nB: body=(1,0)(0,0)\nC: body=(1,0)(2,0)(3,0)", ",head-collision,"},
		{"equal heads", "A: body=(0,2)\nB: body=(1,0)(0,0)\nC: body=(1,0)(2,0)", ",head-collision,head-collision"},
		{"in each other", "A: body=(3,2)\nB: body=(0,0)(0,1)(0,2)\nC: body=(0,1)(1,1)(1,0)(0,0)", ",snake-collision,snake-collision"},
		{"over a starved one", "A: body=(0,2)\nB: body=(1,0)(1,1)\nC: health=0 body=(0,0)(1,0)", ",,out-of-health"},
		{"over a crashed one", "A: body=(0,0)(0,1)\nB: body=(0,1)(1,1)(2,1)\nC: body=(2,1)(2,2)", ",snake-collision,"},
	} {
		b := board(t, empty+c.snakes)
		MarkDead(b, 0)
		var causes []string
		for _, s := range b.Snakes {
			causes = append(causes, string(s.State.Cause))
		}
		if got := strings.Join(causes, ","); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
