// Package tictactoeapi serves the tic-tac-toe move API.
package tictactoeapi

import (
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2/negotiation"

	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/tictactoe"
)

// Path starts every route.
const Path = "/api/v1/game/"

// Routes are those under Path.
var Routes = []struct {
	Name  string
	serve http.HandlerFunc
}{
	{"HelloWorld", func(w http.ResponseWriter, _ *http.Request) { api.WriteText(w, "hello world") }},
	{"RandomMove", serveMoveOf(tictactoe.Random)},
	{"SimpleMove", serveMoveOf(tictactoe.Simple)},
	{"ExpertMove", serveMoveOf(tictactoe.Expert)},
	{"Analysis", serveAnalysis},
}

// Wrap answers the move API, and passes all else on. These routes match
// in any letter case and serve any origin, which neither the mux nor Huma would.
func Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path, prefix := r.URL.Path, len(Path)
		if len(path) < prefix || !strings.EqualFold(path[:prefix], Path) {
			next.ServeHTTP(w, r)
			return
		}
		const allowed = "GET, HEAD, OPTIONS"
		w.Header().Set("Access-Control-Allow-Origin", "*")
		switch r.Method {
		case http.MethodGet, http.MethodHead:
			serveTicTacToe(w, r, strings.TrimSuffix(path[prefix:], "/"))
		case http.MethodOptions:
			w.Header().Set("Access-Control-Allow-Methods", allowed)
			w.Header().Set("Access-Control-Allow-Headers", "*, Authorization")
			w.WriteHeader(http.StatusNoContent)
		default:
			w.Header().Set("Allow", allowed)
			api.WriteProblem(w, api.NewProblem(http.StatusMethodNotAllowed, "use GET, with the moves in the query: "+exampleQuery))
		}
	})
}

func serveTicTacToe(w http.ResponseWriter, r *http.Request, name string) {
	for _, route := range Routes {
		if strings.EqualFold(route.Name, name) {
			route.serve(w, r)
			return
		}
	}
	var known []string
	for _, route := range Routes {
		known = append(known, route.Name)
	}
	api.WriteProblem(w, api.NewProblem(http.StatusNotFound, spell.Unknown("route", name, known).Error()))
}

// Placement is a move, whole and in parts. It is exported for Huma's reflection.
type Placement struct {
	Move   string           `json:"move" example:"2x" pattern:"^[0-8][xo]$"`
	Cell   int              `json:"cell" example:"2" minimum:"0" maximum:"8"`
	X      int              `json:"x" example:"2" minimum:"0" maximum:"2" doc:"The column: cell mod 3"`
	Y      int              `json:"y" example:"0" minimum:"0" maximum:"2" doc:"The row from the top: cell div 3"`
	Symbol tictactoe.Symbol `json:"symbol" example:"x" enum:"x,o"`
}

func placementOf(m tictactoe.Move) Placement {
	return Placement{Move: m.String(), Cell: m.Cell(), X: m.X(), Y: m.Y(), Symbol: m.Symbol()}
}

type nextMove struct {
	Placement
	Board  string           `json:"board" example:"xxxoo...." doc:"The nine cells after the move; a dot is free"`
	Status tictactoe.Status `json:"status" example:"x_won" enum:"playing,x_won,o_won,draw" doc:"After the move"`
}

var moveFormats = []string{"application/json", "text/plain"}

func serveMoveOf(player tictactoe.Player) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		game, problem := readGame(r.URL.RawQuery)
		if problem != nil {
			api.WriteProblem(w, problem)
			return
		}
		move, err := player(game.Board, game.seed)
		if err == nil {
			game.Board, err = game.Board.Play(move)
		}
		if err != nil {
			api.WriteProblem(w, game.finishedProblem())
			return
		}
		// The same address has another answer next time, or for another Accept.
		w.Header().Set("Cache-Control", "no-store")
		if accept := r.Header.Get("Accept"); accept != "" && negotiation.SelectQValue(strings.ToLower(accept), moveFormats) == "text/plain" {
			api.WriteText(w, move.String())
			return
		}
		api.WriteJSON(w, http.StatusOK, "application/json", nextMove{placementOf(move), game.Board.String(), game.Board.Status()})
	}
}

type analysis struct {
	Board  string           `json:"board" example:"xx.oo...." doc:"The nine cells; a dot is free"`
	Status tictactoe.Status `json:"status" example:"playing" enum:"playing,x_won,o_won,draw"`
	Turn   tictactoe.Symbol `json:"turn,omitempty" example:"x" enum:"x,o" doc:"Who moves next; absent once the game is over"`
	Line   []int            `json:"line,omitempty" nullable:"false" doc:"The winner's three cells; absent unless somebody has won"`
	Moves  []forecast       `json:"moves" nullable:"false" doc:"One for each free cell; empty once the game is over"`
}

type forecast struct {
	Placement
	Result tictactoe.Result `json:"result" example:"win" enum:"win,draw,loss" doc:"For the player who makes this move, if both then play perfectly"`
	In     int              `json:"in" example:"1" doc:"Both players' moves until the game ends, this one included"`
}

func serveAnalysis(w http.ResponseWriter, r *http.Request) {
	game, problem := readGame(r.URL.RawQuery)
	if problem != nil {
		api.WriteProblem(w, problem)
		return
	}
	b := game.Board
	answer := analysis{Board: b.String(), Status: b.Status(), Line: b.WinningLine(), Moves: []forecast{}}
	if b.Status() == tictactoe.Playing {
		answer.Turn = b.Turn()
	}
	for _, f := range b.Analyze() {
		answer.Moves = append(answer.Moves, forecast{placementOf(f.Move), f.Result, f.In})
	}
	api.WriteJSON(w, http.StatusOK, "application/json", answer)
}
