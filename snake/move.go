package snake

import "fmt"

// Move is a direction: absolute, or relative to a snake's last move.
// The zero Move is Forward, so "no move" carries straight on.
type Move uint8

// Each group of four runs clockwise, so that turning is addition.
const (
	Forward Move = iota
	Right
	Backward
	Left

	North
	East
	South
	West
)

// Directions returns the four absolute moves, clockwise from North.
func Directions() [4]Move { return [4]Move{North, East, South, West} }

// From returns the absolute direction that m means to a snake whose last move
// was heading. An invalid move means forward, and a relative move with no
// absolute heading means north.
func (m Move) From(heading Move) Move {
	switch {
	case m.absolute():
		return m
	case !heading.absolute():
		return North
	case m > West:
		return heading
	}
	return North + (heading-North+m)%4
}

func (m Move) absolute() bool { return North <= m && m <= West }

// String returns the move's name in lower case.
func (m Move) String() string {
	if m > West {
		return fmt.Sprintf("Move(%d)", m)
	}
	return [...]string{"forward", "right", "backward", "left", "north", "east", "south", "west"}[m]
}
