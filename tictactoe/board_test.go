package tictactoe

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func parseMoves(t testing.TB, text string) (moves []Move) {
	t.Helper()
	for field := range strings.FieldsSeq(text) {
		m, err := ParseMove(field)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, m)
	}
	return moves
}

func boardOf(t testing.TB, moves string) Board {
	t.Helper()
	b, err := NewBoard(parseMoves(t, moves)...)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAll18MovesInBothCases(t *testing.T) {
	for cell, at := range [9][2]int{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		for written, symbol := range map[Symbol]Symbol{"x": X, "X": X, "o": O, "O": O} {
			text, want := fmt.Sprintf("%d%s", cell, written), fmt.Sprintf("%d%s", cell, symbol)
			m, err := ParseMove(text)
			if err != nil || m.Cell() != cell || [2]int{m.X(), m.Y()} != at || m.Symbol() != symbol || m.String() != want {
				t.Errorf("%s is read as %v at (%d,%d), %v", text, m, m.X(), m.Y(), err)
			}
			if built, err := NewMove(written, at[0], at[1]); err != nil || built != m {
				t.Errorf("%s is built as %v, %v", text, built, err)
			}
			var back Move
			encoded, err := json.Marshal(m)
			if err = errors.Join(err, json.Unmarshal(encoded, &back)); err != nil || string(encoded) != `"`+want+`"` || back != m {
				t.Errorf("%s goes through JSON as %s and comes back as %v, %v", text, encoded, back, err)
			}
		}
	}
}

func TestNoOtherMoveCanBeMade(t *testing.T) {
	for _, text := range []string{"", "4", "x", "9x", "/x", "x4", "4z", "40", "4xx", "04x", "-1x", " 4x", "4×", "4о", "４x", "4\xff"} {
		if m, err := ParseMove(text); err == nil {
			t.Errorf("%q is read as %v", text, m)
		}
		encoded, _ := json.Marshal(text)
		if m := new(Move); json.Unmarshal(encoded, m) == nil {
			t.Errorf("%s is decoded as %v", encoded, m)
		}
	}
	for _, list := range []string{`["4x",null]`, `[4]`, `[{}]`} {
		if moves := new([]Move); json.Unmarshal([]byte(list), moves) == nil {
			t.Errorf("%s is decoded as %v", list, *moves)
		}
	}
	for _, c := range []struct {
		symbol Symbol
		x, y   int
	}{{"z", 0, 0}, {"", 0, 0}, {"xo", 0, 0}, {X, -1, 1}, {X, 3, 0}, {O, 0, 3}, {O, 2, -1}} {
		if m, err := NewMove(c.symbol, c.x, c.y); err == nil {
			t.Errorf("%v is built as %v", c, m)
		}
	}
}

func TestBoards(t *testing.T) {
	for moves, want := range map[string]string{
		"":                           "......... x playing []",
		"4x":                         "....x.... o playing []",
		"4o":                         "....o.... x playing []",
		"0x 3o 1x 4o 2x":             "xxxoo.... o x_won [0 1 2]",
		"6o 0x 4o 1x 2o":             "xxo.o.o.. x o_won [2 4 6]",
		"0x 1o 2x 4o 3x 5o 7x 6o 8x": "xoxxoooxx o draw []",
		"1x 4o 2x 5o 3x 7o 6x 8o 0x": "xxxxooxoo o x_won [0 1 2]",
	} {
		b := boardOf(t, moves)
		if got := fmt.Sprintf("%v %v %v %v", b, b.Turn(), b.Status(), b.WinningLine()); got != want {
			t.Errorf("%q gives %s, want %s", moves, got, want)
		}
	}
}

func TestAnIllegalMoveIsNamedWithItsPlace(t *testing.T) {
	for moves, want := range map[string]string{
		"4x 4o":             `move 2, "4o": cell 4 is already taken`,
		"4o 0x 8x":          `move 3, "8x": x has just moved, so it is o's turn`,
		"0x 3o 1x 4o 2x 5o": `move 6, "5o": the game is already over`,
	} {
		if _, err := NewBoard(parseMoves(t, moves)...); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNobodyMovesInAFinishedGame(t *testing.T) {
	for _, moves := range []string{"0x 3o 1x 4o 2x", "0x 1o 2x 4o 3x 5o 7x 6o 8x"} {
		b := boardOf(t, moves)
		if slices.ContainsFunc([]Player{Random, Simple, Expert}, func(play Player) bool {
			_, err := play(b, 0)
			return !errors.Is(err, ErrFinished)
		}) || b.Analyze() != nil {
			t.Errorf("%v is still being played", b)
		}
	}
}
