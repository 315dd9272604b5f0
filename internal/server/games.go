package server

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
)

func (s *Server) routeGames(api huma.API) {
	huma.Register(api, operation("listGames", "GET /games", "List games, the latest first", http.StatusBadRequest), s.listGames)
	huma.Register(api, operation("getGame", "GET /games/{id}", "Describe a game", http.StatusNotFound), s.getGame)
	huma.Register(api, operation("getScores", "GET /scores", "List the high scores of solo games", http.StatusBadRequest), s.getScores)
}

type listInput struct {
	Request
	Mine   bool  `query:"mine" doc:"Only those of the guest whose cookie is sent, imported ones too"`
	Before int64 `query:"before" minimum:"0" doc:"The next of the page before"`
	Limit  int   `query:"limit" minimum:"1" maximum:"100" default:"20"`
}

type gameList struct {
	store.Page
	Trouble string `json:"trouble,omitempty" doc:"Why new games are not being saved"`
}

func (s *Server) listGames(ctx context.Context, in *listInput) (*output[gameList], error) {
	var list gameList
	var err error
	if in.Mine {
		list.Page, err = s.store.GamesOf(ctx, knownGuest(in.http), in.Before, in.Limit)
	} else {
		list.Page, err = s.store.Recent(ctx, in.Before, in.Limit)
	}
	if err != nil {
		return nil, s.storeProblem(ctx, "", err)
	}
	if trouble := s.clerk.Trouble(); trouble != nil {
		list.Trouble = trouble.Error()
	}
	return &output[gameList]{list}, nil
}

// GameInput names a game. It is exported for Huma's reflection.
type GameInput struct {
	ID string `path:"id" doc:"A game's ID"`
}

type viewInput struct {
	Request
	GameInput
}

type viewedGame struct {
	model.Pending
	Mine      bool `json:"mine,omitempty" doc:"It is among the games of the guest whose cookie is sent"`
	You       *int `json:"you,omitempty" doc:"The seat that this guest played"`
	Temporary bool `json:"temporary,omitempty" doc:"It is shown by a command that may end at any time"`
}

func (s *Server) getGame(ctx context.Context, in *viewInput) (*output[viewedGame], error) {
	info, problem := s.summaryOf(ctx, in.ID)
	if problem != nil {
		return nil, problem
	}
	game := viewedGame{Pending: model.Pending(info), Temporary: s.config.personal}
	if guest := knownGuest(in.http); guest != "" {
		seat, err := s.store.SeatOf(ctx, in.ID, guest)
		game.Mine, game.You = err == nil, seat
	}
	return &output[viewedGame]{game}, nil
}

type scoresInput struct {
	Request
	Settings string `query:"settings" maxLength:"300" pattern:"^[ -~]*$" doc:"One of tables (default: the most played)"`
}

type scoreTable struct {
	Settings string `json:"settings"`
	store.HighScores
	Tables []string `json:"tables" doc:"The settings that have scores, the most played first"`
}

func (s *Server) getScores(ctx context.Context, in *scoresInput) (*output[scoreTable], error) {
	tables, err := s.store.ScoreSettings(ctx)
	table := scoreTable{Settings: cmp.Or(in.Settings, append(tables, "")[0]), Tables: tables}
	if err == nil {
		table.HighScores, err = s.store.HighScores(ctx, table.Settings, knownGuest(in.http), time.Now())
	}
	if err != nil {
		return nil, s.storeProblem(ctx, "", err)
	}
	return &output[scoreTable]{table}, nil
}
