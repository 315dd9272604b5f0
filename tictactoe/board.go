package tictactoe

import (
	"errors"
	"fmt"
)

// ErrFinished is the error for a move made, or asked for, after the game has ended.
var ErrFinished = errors.New("the game is already over")

// Status is how a game stands.
type Status string

// The four statuses.
const (
	Playing Status = "playing"
	XWon    Status = "x_won"
	OWon    Status = "o_won"
	Draw    Status = "draw"
)

// Board is a position that legal moves have led to. The zero Board is empty.
type Board struct {
	mover, waiter cells // the cells of the player whose turn it is, and of the other
	oToMove       bool
}

// NewBoard plays moves on an empty board. An error names the move and its place,
// counted from 1.
func NewBoard(moves ...Move) (Board, error) {
	var b Board
	for i, m := range moves {
		next, err := b.Play(m)
		if err != nil {
			return Board{}, fmt.Errorf("move %d, %q: %w", i+1, m, err)
		}
		b = next
	}
	return b, nil
}

// Play returns the board after a move. Either symbol may make the first.
func (b Board) Play(m Move) (Board, error) {
	switch {
	case b.Status() != Playing:
		return b, ErrFinished
	case b.free()&(1<<m.cell) == 0:
		return b, fmt.Errorf("cell %d is already taken", m.cell)
	case b.waiter != 0 && m.isO != b.oToMove:
		return b, fmt.Errorf("%v has just moved, so it is %v's turn", m.Symbol(), b.Turn())
	}
	b.oToMove = m.isO
	return b.after(m.cell), nil
}

func (b Board) after(cell uint8) Board {
	return Board{mover: b.waiter, waiter: b.mover | 1<<cell, oToMove: !b.oToMove}
}

func (b Board) free() cells { return allCells &^ (b.mover | b.waiter) }

// Turn returns the symbol that did not make the last move, and X on an empty board.
func (b Board) Turn() Symbol { return symbolOf(b.oToMove) }

// Status returns how the game stands.
func (b Board) Status() Status {
	switch won := b.waiter.line() != 0; {
	case won && b.oToMove:
		return XWon
	case won:
		return OWon
	case b.free() == 0:
		return Draw
	}
	return Playing
}

// WinningLine returns the winner's three cells in rising order, or nil. Of two
// lines made at once, it prefers a row to a column, and that to a diagonal.
func (b Board) WinningLine() []int {
	var line []int
	for cell := range b.waiter.line().each {
		line = append(line, int(cell))
	}
	return line
}

// String returns the nine cells in order, with a dot for a free one: "xxxoo....".
func (b Board) String() string {
	text := []byte(".........")
	for cell := range b.mover.each {
		text[cell] = symbolOf(b.oToMove)[0]
	}
	for cell := range b.waiter.each {
		text[cell] = symbolOf(!b.oToMove)[0]
	}
	return string(text)
}
