package gameapi

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/store"
)

func (s *API) routeGames(routes *api.Router) {
	huma.Register(routes, api.Operation("listGames", "GET /games", "List games, the latest first", http.StatusBadRequest), s.listGames)
	huma.Register(routes, api.Operation("getGame", "GET /games/{id}", "Describe a game", http.StatusNotFound), s.getGame)
	huma.Register(routes, api.Operation("getScores", "GET /scores", "List the high scores of solo games", http.StatusBadRequest), s.getScores)
}

type listInput struct {
	api.Request
	Mine   bool  `query:"mine" doc:"Only those of the guest whose cookie is sent, imported ones too"`
	Before int64 `query:"before" minimum:"0" doc:"The next of the page before"`
	Limit  int   `query:"limit" minimum:"1" maximum:"100" default:"20"`
}

type gameList struct {
	store.Page
	Trouble string `json:"trouble,omitempty" doc:"Why new games are not being saved"`
}

func (s *API) listGames(ctx context.Context, in *listInput) (*api.Output[gameList], error) {
	var list gameList
	var err error
	if in.Mine {
		list.Page, err = s.Store.GamesOf(ctx, identity.KnownGuest(in.HTTP()), in.Before, in.Limit)
	} else {
		list.Page, err = s.Store.Recent(ctx, in.Before, in.Limit)
	}
	if err != nil {
		return nil, s.Router.Problem(ctx, "", err)
	}
	if trouble := s.Saver.Trouble(); trouble != nil {
		list.Trouble = trouble.Error()
	}
	return &api.Output[gameList]{Body: list}, nil
}

type viewInput struct {
	api.Request
	api.GameInput
}

type viewedGame struct {
	model.Pending
	Mine      bool `json:"mine,omitempty" doc:"It is among the games of the guest whose cookie is sent"`
	You       *int `json:"you,omitempty" doc:"The seat that this guest played"`
	Temporary bool `json:"temporary,omitempty" doc:"It is shown by a command that may end at any time"`
}

func (s *API) getGame(ctx context.Context, in *viewInput) (*api.Output[viewedGame], error) {
	info, problem := s.summaryOf(ctx, in.ID)
	if problem != nil {
		return nil, problem
	}
	game := viewedGame{Pending: model.Pending(info), Temporary: s.Unstored != nil}
	if guest := identity.KnownGuest(in.HTTP()); guest != "" {
		seat, err := s.Store.SeatOf(ctx, in.ID, guest)
		game.Mine, game.You = err == nil, seat
	}
	return &api.Output[viewedGame]{Body: game}, nil
}

type scoresInput struct {
	api.Request
	Settings string `query:"settings" maxLength:"300" pattern:"^[ -~]*$" doc:"One of tables (default: the most played)"`
}

type scoreTable struct {
	Settings string `json:"settings"`
	store.HighScores
	Tables []string `json:"tables" doc:"The settings that have scores, the most played first"`
}

func (s *API) getScores(ctx context.Context, in *scoresInput) (*api.Output[scoreTable], error) {
	tables, err := s.Store.ScoreSettings(ctx)
	table := scoreTable{Settings: cmp.Or(in.Settings, append(tables, "")[0]), Tables: tables}
	if err == nil {
		table.HighScores, err = s.Store.HighScores(ctx, table.Settings, identity.KnownGuest(in.HTTP()), time.Now())
	}
	if err != nil {
		return nil, s.Router.Problem(ctx, "", err)
	}
	return &api.Output[scoreTable]{Body: table}, nil
}
