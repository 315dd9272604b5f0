package tictactoeapi

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/tictactoe"
)

const (
	exampleQuery = "?m=4x&m=0o"
	// RightForm ends the error for a move that cannot be read.
	RightForm = "A move is a free cell from 0 to 8 and then x or o, with the symbols taking turns: " + exampleQuery
)

// gameQuery is a tic-tac-toe game as a query string gives it.
type gameQuery struct {
	Board tictactoe.Board
	seed  uint64
	Count int    // of moves read
	last  string // the latest of them, as written
}

// readGame walks the query itself. url.ParseQuery drops the pairs that it cannot
// read, and a game with a move dropped would get a wrong answer and not an error.
func readGame(rawQuery string) (gameQuery, *huma.ErrorModel) {
	game := gameQuery{seed: rand.Uint64()}
	for pair := range strings.SplitSeq(rawQuery, "&") {
		key, value, _ := strings.Cut(pair, "=")
		if problem := game.read(unescape(key), unescape(value)); problem != nil {
			return game, problem
		}
	}
	return game, nil
}

// unescape leaves broken escapes in, for the error that they will cause to show.
func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		text = plain
	}
	return strings.TrimSpace(text)
}

func (g *gameQuery) read(key, value string) *huma.ErrorModel {
	// Many HTTP clients write a list as m[]= or m[0]=.
	switch name, _, _ := strings.Cut(key, "["); strings.ToLower(name) {
	case "m":
		for text := range strings.SplitSeq(value, ",") {
			if text = strings.TrimSpace(text); text == "" {
				continue
			}
			if err := g.play(text); err != nil {
				return g.moveProblem(http.StatusBadRequest, err.Error(), RightForm)
			}
		}
	case "seed":
		return g.readSeed(value)
	default:
		// Other parameters are harmless, unless they were meant as the game.
		if startsWithMove(value) || startsWithMove(key) || strings.EqualFold(key, "board") {
			return api.NewProblem(http.StatusBadRequest, fmt.Sprintf("unknown parameter %.20q; moves go in m: %s", key, exampleQuery))
		}
	}
	return nil
}

func startsWithMove(list string) bool {
	first, _, _ := strings.Cut(list, ",")
	_, err := tictactoe.ParseMove(first)
	return err == nil
}

func (g *gameQuery) play(text string) error {
	g.Count, g.last = g.Count+1, text
	move, err := tictactoe.ParseMove(text)
	if err == nil {
		g.Board, err = g.Board.Play(move)
	}
	return err
}

func (g *gameQuery) readSeed(value string) *huma.ErrorModel {
	if value == "" {
		return nil
	}
	seed, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		return api.NewProblem(http.StatusBadRequest, fmt.Sprintf("seed is %.30q, but must be a signed 64-bit whole number, such as seed=7", value))
	}
	g.seed = uint64(seed)
	return nil
}

func (g *gameQuery) finishedProblem() *huma.ErrorModel {
	cause := fmt.Sprintf("it ended the game (%s), so there is no next move", g.Board.Status())
	return g.moveProblem(http.StatusConflict, cause, "Send a game that is still being played, such as "+exampleQuery)
}

// moveProblem blames the latest move.
func (g *gameQuery) moveProblem(status int, cause, advice string) *huma.ErrorModel {
	move := fmt.Sprintf("%.20s", g.last)
	problem := api.NewProblem(status, fmt.Sprintf("move %d, %q: %s. %s", g.Count, move, cause, advice))
	problem.Errors = []*huma.ErrorDetail{{Message: cause, Location: fmt.Sprintf("query.m[%d]", g.Count-1), Value: move}}
	return problem
}
