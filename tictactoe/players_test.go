package tictactoe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// The referee below shares nothing with the package: it works on strings, and
// searches every line to its end.

func hasLine(board string, symbol byte) bool {
	for line := range strings.FieldsSeq("012 345 678 036 147 258 048 246") {
		if board[line[0]-'0'] == symbol && board[line[1]-'0'] == symbol && board[line[2]-'0'] == symbol {
			return true
		}
	}
	return false
}

func with(board string, cell int, symbol byte) string {
	return board[:cell] + string(symbol) + board[cell+1:]
}

func other(symbol byte) byte { return 'x' + 'o' - symbol }

func freeCells(board string) (free []int) {
	for cell := range board {
		if board[cell] == '.' {
			free = append(free, cell)
		}
	}
	return free
}

// fate is 1, 0 or -1 for a win, draw or loss, and the moves that it takes.
type fate struct{ sign, in int }

func (f fate) rank() int { return f.sign * (100 - f.in) }

type referee map[string]fate

func (r referee) fateOf(board string, cell int, symbol byte) fate {
	board = with(board, cell, symbol)
	if hasLine(board, symbol) {
		return fate{1, 1}
	}
	key := board + string(symbol)
	if _, known := r[key]; !known {
		reply := fate{}
		for i, next := range freeCells(board) {
			if f := r.fateOf(board, next, other(symbol)); i == 0 || f.rank() > reply.rank() {
				reply = f
			}
		}
		r[key] = fate{-reply.sign, reply.in + 1}
	}
	return r[key]
}

// openPositions returns every unfinished position of the games that first begins.
func openPositions(t *testing.T, first byte) map[string]Board {
	open := map[string]Board{}
	var walk func(text string, b Board, symbol byte)
	walk = func(text string, b Board, symbol byte) {
		finished := hasLine(text, other(symbol)) || freeCells(text) == nil
		if b.String() != text || finished == (b.Status() == Playing) {
			t.Fatalf("%s is held as %v, %s", text, b, b.Status())
		}
		if _, seen := open[text]; seen || finished {
			return
		}
		open[text] = b
		for _, cell := range freeCells(text) {
			next, err := b.Play(parseMoves(t, fmt.Sprintf("%d%c", cell, symbol))[0])
			if err != nil {
				t.Fatal(err)
			}
			walk(with(text, cell, symbol), next, other(symbol))
		}
	}
	walk(".........", Board{}, first)
	return open
}

// checkChoices tries seeds until a player has shown all that it should play.
func checkChoices(t *testing.T, name string, play Player, b Board, want []int) {
	t.Helper()
	played := map[int]bool{}
	for seed := uint64(0); seed < 20 || len(played) < len(want) && seed < 500; seed++ {
		m, err := play(b, seed)
		if err != nil || m.Symbol() != b.Turn() {
			t.Fatalf("%s plays %v, %v on %v", name, m, err, b)
		}
		played[m.Cell()] = true
	}
	if got := slices.Sorted(maps.Keys(played)); !slices.Equal(got, want) {
		t.Fatalf("%s plays %v for %v on %v, want %v", name, got, b.Turn(), b, want)
	}
}

func TestEveryReachablePositionAgainstBruteForce(t *testing.T) {
	judge := referee{}
	for _, first := range []byte("xo") {
		open := openPositions(t, first)
		if len(open) != 4520 {
			t.Errorf("%d open positions when %c starts, want 4520", len(open), first)
		}
		for text, b := range open {
			symbol, free := b.Turn()[0], freeCells(text)
			where := func(keep func(cell int) bool) []int {
				return slices.DeleteFunc(slices.Clone(free), func(cell int) bool { return !keep(cell) })
			}

			var forecasts []Forecast
			bestRank := -100
			for _, cell := range free {
				f := judge.fateOf(text, cell, symbol)
				bestRank = max(bestRank, f.rank())
				move := parseMoves(t, fmt.Sprintf("%d%c", cell, symbol))[0]
				forecasts = append(forecasts, Forecast{move, []Result{Loses, Draws, Wins}[f.sign+1], f.in})
			}
			if got := b.Analyze(); !slices.Equal(got, forecasts) {
				t.Fatalf("%v is analysed as %v, want %v", b, got, forecasts)
			}
			checkChoices(t, "Expert", Expert, b, where(func(cell int) bool { return judge.fateOf(text, cell, symbol).rank() == bestRank }))

			simple := free
			for _, s := range []byte{other(symbol), symbol} { // a win overrides a block
				if urgent := where(func(cell int) bool { return hasLine(with(text, cell, s), s) }); len(urgent) > 0 {
					simple = urgent
				}
			}
			checkChoices(t, "Simple", Simple, b, simple)
			checkChoices(t, "Random", Random, b, free)
		}
	}
}

func TestChoicesAreEvenOverConsecutiveSeeds(t *testing.T) {
	const each = 2000
	for name, play := range map[string]Player{"Random": Random, "Simple": Simple, "Expert": Expert} {
		var counts [9]int
		for seed := range uint64(9 * each) {
			m, _ := play(Board{}, seed)
			counts[m.Cell()]++
		}
		// The standard deviation is 42.
		if slices.Min(counts[:]) < each-170 || slices.Max(counts[:]) > each+170 {
			t.Errorf("%s opens %v", name, counts)
		}
	}
}

func TestAnExpertMoveDoesNotAllocate(t *testing.T) {
	b := boardOf(t, "4x 0o")
	if n := testing.AllocsPerRun(100, func() { _, _ = Expert(b, 1) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkExpert(b *testing.B) {
	board := boardOf(b, "4x 0o 8x 5o")
	b.ReportAllocs()
	for seed := uint64(0); b.Loop(); seed++ {
		_, _ = Expert(board, seed)
	}
}
