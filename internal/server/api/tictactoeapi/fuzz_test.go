package tictactoeapi

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/testkit/memtest"
	"github.com/coil-arena/coil/tictactoe"
)

func FuzzTicTacToeQuery(f *testing.F) {
	f.Add("m=4x&m[1]=0O,8x&seed=-7")
	f.Add("M=%34x&board=xx&%zz")
	f.Add(`"4x"`)
	f.Fuzz(func(t *testing.T, query string) {
		defer memtest.Watch(t, 0, len(query))()
		game, problem := readGame(query)
		if problem != nil && problem.Status != http.StatusBadRequest || problem == nil && 9-strings.Count(game.Board.String(), ".") != game.Count {
			t.Errorf("%d moves gave %v (%v)", game.Count, game.Board, problem)
		}
		var move tictactoe.Move
		if move.UnmarshalJSON([]byte(query)) == nil && move != (tictactoe.Move{}) {
			if again, err := tictactoe.ParseMove(move.String()); err != nil || again != move {
				t.Errorf("%v was read again as %v (%v)", move, again, err)
			}
		}
	})
}
