package playerapi

import (
	"cmp"
	"context"
	"net/http"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/puzzles"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/profile"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// position has cells as a room's board does: (0,0) is the top left.
type position struct {
	Snakes [2]puzzleSnake `json:"snakes" doc:"The player's first"`
	Food   [][2]int       `json:"food"`
}

type puzzleSnake struct {
	Body [][2]int    `json:"body"`
	Out  snake.Cause `json:"out,omitempty"`
}

func positionOf(b rules.Board) position {
	p := position{Food: live.Cells(b.Food)}
	for seat, s := range b.Snakes {
		p.Snakes[seat] = puzzleSnake{live.Cells(s.Body), s.State.Cause}
	}
	return p
}

type solver struct {
	Rating int `json:"rating"`
	Solved int `json:"solved" doc:"At the first try, with no help"`
}

type puzzleView struct {
	ID     string   `json:"id"`
	Moves  int      `json:"moves"`
	Rating int      `json:"rating"`
	Size   int      `json:"size"`
	Start  position `json:"start"`
	Tried  bool     `json:"tried,omitempty" doc:"So it no longer changes the player's rating"`
	You    solver   `json:"you"`
}

// PuzzleInput names a puzzle. It is exported for Huma's reflection.
type PuzzleInput struct {
	api.Request
	ID string `path:"id" maxLength:"20" example:"next" doc:"A puzzle's, or next for one that suits the player"`
}

type tryInput struct {
	PuzzleInput
	Body struct {
		Moves []string `json:"moves" maxItems:"10" enum:"up,down,left,right" doc:"All of the player's so far"`
		Help  string   `json:"help,omitempty" enum:"hint,solution" doc:"Either counts as a miss"`
	}
}

type try struct {
	Status    puzzles.Status `json:"status" enum:"playing,solved,wrong"`
	Positions []position     `json:"positions" doc:"After each move and its best defence. A solution goes on to the end"`
	Hint      string         `json:"hint,omitempty" doc:"The next move"`
	You       solver         `json:"you"`
}

func (s *API) routePuzzles() {
	api.Respond(s.Router, operation("getPuzzle", "GET /puzzles/{id}", "Describe a puzzle", http.StatusNotFound),
		func(ctx context.Context, in *PuzzleInput) (puzzleView, error) {
			p, you, results, err := s.findPuzzle(ctx, in)
			if err != nil {
				return puzzleView{}, err
			}
			_, tried := results[p.ID]
			return puzzleView{p.ID, p.Moves, p.Rating, p.Board.Width, positionOf(p.Board), tried, you}, nil
		})
	api.Respond(s.Router, operation("tryPuzzle", "POST /puzzles/{id}/tries", "Play moves in a puzzle", http.StatusNotFound, http.StatusTooManyRequests), s.tryPuzzle)
}

func (s *API) findPuzzle(ctx context.Context, in *PuzzleInput) (p puzzles.Puzzle, you solver, results map[string]bool, err error) {
	you.Rating, results, err = s.Store.PuzzleResults(ctx, in.Guest())
	you.Rating, you.Solved = cmp.Or(you.Rating, puzzles.FirstRating), profile.Solved(&store.Profile{Puzzles: results})
	p, found := puzzles.Find(in.ID)
	if in.ID == "next" && in.HTTP().Method == http.MethodGet {
		p = puzzles.Next(you.Rating, results)
	} else if !found {
		err = model.Refuse(model.NotFound, "there is no puzzle %q", in.ID)
	}
	return p, you, results, err
}

// tryPuzzle rates a player's first miss or solve, so trying moves out costs them the puzzle.
func (s *API) tryPuzzle(ctx context.Context, in *tryInput) (t try, err error) {
	p, you, results, err := s.findPuzzle(ctx, &in.PuzzleInput)
	if err == nil {
		err = guard.CallerOf(ctx).Chore(ctx, func(context.Context) error { t = play(p, in.Body.Moves, in.Body.Help); return nil })
	}
	_, tried := results[p.ID]
	if t.You = you; err != nil || tried || in.Guest() == "" || t.Status == puzzles.Playing && in.Body.Help == "" {
		return t, err
	}
	if err := guard.CallerOf(ctx).Take(guard.ProfileChanges, 1); err != nil {
		return t, err
	}
	solved := t.Status == puzzles.Solved && in.Body.Help == ""
	if t.You.Rating = p.Rate(you.Rating, len(results), solved); solved {
		t.You.Solved++
	}
	return t, s.Store.NotePuzzle(ctx, in.Guest(), p.ID, solved, t.You.Rating)
}

func play(p puzzles.Puzzle, names []string, help string) try {
	moves := make([]snake.Move, len(names))
	for i, name := range names {
		moves[i], _ = battlesnake.ParseMove(name) // the schema has checked it
	}
	boards, status := p.Play(moves)
	t := try{Status: status, Positions: []position{}}
	switch {
	case status != puzzles.Playing:
	case help == "hint":
		t.Hint = battlesnake.MoveName(p.Finish(moves)[len(moves)])
	case help == "solution":
		boards, t.Status = p.Play(p.Finish(moves))
	}
	for _, b := range boards {
		t.Positions = append(t.Positions, positionOf(b))
	}
	return t
}
