package gamefile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/record"
)

// AnyTurn lets [File.Turn] and [File.Moment] choose the turn.
const AnyTurn = -1

// IsGame reports whether the file has more than one turn.
func (f *File) IsGame() bool { return f.Last().Turn > f.First().Turn }

// Turn returns the frame of a turn. For AnyTurn that is the last one on which there
// was a move to make.
func (f *File) Turn(turn int) (record.Frame, error) {
	first, last := f.First().Turn, f.Last().Turn
	if turn == AnyTurn {
		if turn = last; last > first && f.Ruleset.Over(f.Last().Board) {
			turn--
		}
	}
	frame, ok := f.At(turn)
	switch {
	case ok:
		return frame, nil
	case first == last:
		return frame, fmt.Errorf("there is no turn %d; it holds only turn %d", turn, first)
	}
	return frame, fmt.Errorf("there is no turn %d; it holds turns %d to %d", turn, first, last)
}

// Moment returns a frame, and the seat of a snake that has a move to make in it.
// With no name that is the file's own snake; with AnyTurn, the snake's last move.
func (f *File) Moment(turn int, name string) (frame record.Frame, seat int, err error) {
	if seat = f.You; name != "" {
		if seat, err = f.SeatNamed(name); err != nil {
			return frame, seat, err
		}
	}
	if frame, err = f.Turn(turn); err != nil {
		return frame, seat, err
	}
	isGame, living := f.IsGame(), frame.Living()
	switch {
	case seat != record.Nobody && frame.Board.Snakes[seat].Alive():
		return frame, seat, nil
	case seat != record.Nobody && turn == AnyTurn && frame.Seats[seat].OutOn > f.First().Turn && isGame:
		frame, err = f.Turn(frame.Seats[seat].OutOn - 1)
		if err != nil || frame.Board.Snakes[seat].Alive() {
			return frame, seat, err
		}
	case len(living) == 0:
		return frame, seat, fmt.Errorf("no snake is alive on turn %d", frame.Turn)
	case name == "" && (isGame || seat == record.Nobody): // in a log, "you" is any snake
		return frame, living[0], nil
	}
	return frame, seat, fmt.Errorf("snake %.60q is out on turn %d (%s); alive are: %s",
		f.Players[seat].Name, frame.Turn, frame.Board.Snakes[seat].State.Cause, spell.List(f.Names(living)))
}

// Names returns the names of some seats.
func (f *File) Names(seats []int) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = f.Players[seat].Name
	}
	return names
}

// SeatNamed finds a snake by its ID, its name, or its name in another letter case.
func (f *File) SeatNamed(name string) (int, error) {
	snakes := f.First().Board.Snakes
	var known []string
	var exact, loose []int
	for seat, p := range f.Players {
		switch {
		case snakes[seat].ID == name:
			return seat, nil
		case p.Name == name:
			exact = append(exact, seat)
		case strings.EqualFold(p.Name, name):
			loose = append(loose, seat)
		}
		known = append(known, p.Name)
	}
	if exact == nil {
		exact = loose
	}
	switch {
	case len(snakes) == 0:
		return record.Nobody, errors.New("the board has no snake")
	case len(exact) == 0:
		return record.Nobody, spell.Unknown("snake", name, known)
	case len(exact) > 1:
		return record.Nobody, fmt.Errorf("%d snakes are called %.60q; give an ID, such as %.60q or %.60q",
			len(exact), name, snakes[exact[0]].ID, snakes[exact[1]].ID)
	}
	return exact[0], nil
}
