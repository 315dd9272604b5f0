package gamefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/snake"
)

// Wanted is the moves that pass a test: those accepted, or with none given all but
// those refused. The zero Wanted takes any move.
type Wanted struct{ accept, refuse []snake.Move }

// Add accepts or refuses moves, which are separated by spaces or commas.
func (w *Wanted) Add(accept bool, names string) error {
	list := map[bool]*[]snake.Move{true: &w.accept, false: &w.refuse}[accept]
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(names, ",", " ")))
	if len(words) == 0 {
		return errors.New("no move is named; expected up, down, left or right")
	}
	for _, name := range words {
		move, err := battlesnake.ParseMove(name)
		if err != nil {
			return err
		}
		if !slices.Contains(*list, move) {
			*list = append(*list, move)
		}
		if slices.Contains(w.accept, move) && slices.Contains(w.refuse, move) {
			return fmt.Errorf("%s is both accepted and refused", name)
		}
	}
	if len(w.Moves()) == 0 {
		return errors.New("every move is refused, so no bot could pass")
	}
	return nil
}

// Given reports whether any move was accepted or refused.
func (w Wanted) Given() bool { return len(w.accept)+len(w.refuse) > 0 }

// Moves returns the moves that pass.
func (w Wanted) Moves() []snake.Move {
	if len(w.accept) > 0 {
		return w.accept
	}
	all := snake.Directions()
	return slices.DeleteFunc(all[:], func(m snake.Move) bool { return slices.Contains(w.refuse, m) })
}

// Listed reports whether the moves that pass were named, and are not just all the others.
func (w Wanted) Listed() bool { return len(w.accept) > 0 }

// String returns the moves as in "left or up", or "anything but down".
func (w Wanted) String() string {
	switch {
	case w.Listed():
		return strings.Join(MoveNames(w.accept), " or ")
	case w.Given():
		return "anything but " + strings.Join(MoveNames(w.refuse), " or ")
	}
	return "any move"
}

// Lines returns them as the settings of a text board.
func (w Wanted) Lines() (text string) {
	for i, moves := range [][]snake.Move{w.accept, w.refuse} {
		if len(moves) > 0 {
			text += []string{"accept: ", "refuse: "}[i] + strings.Join(MoveNames(moves), " ") + "\n"
		}
	}
	return text
}

// MoveNames returns the API's words for moves.
func MoveNames(moves []snake.Move) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = battlesnake.MoveName(move)
	}
	return names
}
