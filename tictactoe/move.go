// Package tictactoe is the game's moves, its board and three players.
//
// Everything is an immutable value, and chance comes from a seed that the caller
// gives. It knows nothing of snakes or HTTP.
package tictactoe

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Symbol is a player's mark.
type Symbol string

// The two symbols.
const (
	X Symbol = "x"
	O Symbol = "o"
)

// Move is a symbol on a cell. Cells count from 0 at the top left to 8 at the
// bottom right, row by row. Every Move is valid: the zero Move is 0x.
type Move struct {
	cell uint8
	isO  bool
}

// NewMove returns the move at column x and row y, each from 0 to 2. The symbol
// may be in either case.
func NewMove(symbol Symbol, x, y int) (Move, error) {
	if min(x, y) < 0 || max(x, y) > 2 {
		return Move{}, fmt.Errorf("(%d,%d) is off the board: x and y must be from 0 to 2", x, y)
	}
	lower := Symbol(strings.ToLower(string(symbol)))
	if lower != X && lower != O {
		return Move{}, fmt.Errorf("the symbol is %q, but must be x or o", symbol)
	}
	return Move{cell: uint8(3*y + x), isO: lower == O}, nil
}

// ParseMove reads a cell and then a symbol in either case, such as "4x" or "5O".
func ParseMove(text string) (Move, error) {
	runes := []rune(text)
	if len(runes) != 2 {
		return Move{}, errors.New("it must be two characters")
	}
	cell := int(runes[0] - '0')
	if cell < 0 || cell > 8 {
		return Move{}, fmt.Errorf("the cell is %q, but must be from 0 to 8", string(runes[0]))
	}
	return NewMove(Symbol(runes[1]), cell%3, cell/3)
}

// Cell returns the cell, from 0 to 8.
func (m Move) Cell() int { return int(m.cell) }

// X returns the column, from 0 at the left.
func (m Move) X() int { return m.Cell() % 3 }

// Y returns the row, from 0 at the top.
func (m Move) Y() int { return m.Cell() / 3 }

// Symbol returns [X] or [O].
func (m Move) Symbol() Symbol { return symbolOf(m.isO) }

func symbolOf(isO bool) Symbol {
	if isO {
		return O
	}
	return X
}

// String returns the move in lower case, such as "4x".
func (m Move) String() string { return string([]byte{'0' + m.cell, m.Symbol()[0]}) }

// MarshalText makes a move a string in JSON.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what [ParseMove] does, and leaves m as it was on an error.
func (m *Move) UnmarshalText(text []byte) error {
	parsed, err := ParseMove(string(text))
	if err != nil {
		return fmt.Errorf("%.20q is not a move: %w", text, err)
	}
	*m = parsed
	return nil
}

// UnmarshalJSON refuses null, which would otherwise pass for the zero Move.
func (m *Move) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return m.UnmarshalText([]byte(text))
}
