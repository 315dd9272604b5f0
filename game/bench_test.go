package game

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// benchTile has four snakes of length 10, each with four clear moves ahead.
// On the fourth, one of them eats.
const benchTile = `
	. . . . . . . . . . .
	> > > > > > A . . . *
	^ < < . . . . . . . .
	. . . . B < < < < < <
	. . . . . . . . > > ^
	. . . . . . . . . . .
	> > > > > > C . . . .
	^ < < . . . . . . . .
	. . . . D < < < < < <
	. . . . . . . . > > ^
	. . . . . . . . . . .`

// benchTurns returns the four turns of benchTile, repeated across and down,
// under 16 seeds.
func benchTurns(t testing.TB, across, down int) []Game {
	tile := parse(t, benchTile)
	board := rules.Board{Width: tile.Width * across, Height: tile.Height * down}
	for i := range across * down {
		shift := func(points []snake.Point) (shifted []snake.Point) {
			for _, p := range points {
				shifted = append(shifted, at(p.X+i%across*tile.Width, p.Y+i/across*tile.Height))
			}
			return shifted
		}
		board.Food = append(board.Food, shift(tile.Food)...)
		for _, s := range tile.Snakes {
			s.ID, s.Body = fmt.Sprint(s.ID, i), shift(s.Body)
			board.Snakes = append(board.Snakes, s)
		}
	}
	settings := maps.DefaultSettings(rules.Standard())
	settings.MinimumFood = len(board.Food)

	var turns []Game
	for seed := range uint64(16) {
		g := New(WithBoard(board), WithRuleset(rules.Standard()), WithMapSettings(settings), WithSeed(seed)).Start()
		for range 4 {
			turns = append(turns, g)
			g = g.Update()
		}
		if g.Turn() != 4 || g.Score("a0") == 0 || slices.ContainsFunc(g.Board().Snakes, snake.Snake.Eliminated) {
			t.Fatalf("the benchmark does not play as described:\n%v", g.Board())
		}
	}
	return turns
}

func BenchmarkUpdate(b *testing.B) {
	for _, tiles := range [][2]int{{1, 1}, {5, 2}, {10, 10}} {
		turns := benchTurns(b, tiles[0], tiles[1])
		board := turns[0].Board()
		var moves []snake.Move
		for _, s := range board.Snakes {
			heading, _ := s.Heading()
			moves = append(moves, heading)
		}
		b.Run(fmt.Sprintf("%dx%d_%d_snakes", board.Width, board.Height, len(board.Snakes)), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				turns[i%len(turns)].Update(moves...)
			}
		})
	}
}

func TestNoTurnAllocatesMoreThanFourTimes(t *testing.T) {
	for _, g := range benchTurns(t, 1, 1) {
		if allocations := testing.AllocsPerRun(20, func() { g.Update() }); allocations > 4 {
			t.Fatalf("%v allocations from\n%v", allocations, g.Board())
		}
	}
}
