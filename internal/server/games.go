package server

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"github.com/coil-arena/coil/internal/gamefile"
	"github.com/coil-arena/coil/internal/guard"
	"github.com/coil-arena/coil/internal/store"
)

const maxImportBytes = guard.MaxBodyBytes

func (s *Server) routeGames(api huma.API) {
	huma.Register(api, operation("listGames", "GET /games", "List games, the latest first", http.StatusBadRequest), s.listGames)
	huma.Register(api, operation("getGame", "GET /games/{id}", "Describe a game", http.StatusNotFound), s.getGame)
	huma.Register(api, operation("getScores", "GET /scores", "List the high scores of solo games", http.StatusBadRequest), s.getScores)

	bring := operation("importGame", "POST /imports", "Store a game or position from a file",
		http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusInsufficientStorage)
	bring.DefaultStatus, bring.MaxBodyBytes, bring.BodyReadTimeout = http.StatusCreated, maxImportBytes, 2*time.Minute
	huma.Register(api, costing(guard.Uploads, bring), s.importGame)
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

func (s *Server) getGame(ctx context.Context, in *GameInput) (*output[gameInfo], error) {
	info, problem := s.summaryOf(ctx, in.ID)
	if problem != nil {
		return nil, problem
	}
	return &output[gameInfo]{info}, nil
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

type importInput struct {
	Request
	Name    string `query:"name" maxLength:"255" default:"file" doc:"What errors call it"`
	Width   int    `query:"width" minimum:"0" maximum:"255" doc:"For a file that has no size"`
	Height  int    `query:"height" minimum:"0" maximum:"255"`
	RawBody []byte
}

type imported struct {
	ID    string   `json:"id"`
	Link  string   `json:"link"`
	Notes []string `json:"notes,omitempty" doc:"What was odd about the file"`
}

func (s *Server) importGame(ctx context.Context, in *importInput) (*output[imported], error) {
	var file *gamefile.File
	var game store.Game
	err := s.chore(ctx, func() (err error) {
		hints := gamefile.Hints{Width: in.Width, Height: in.Height, MaxBytes: maxImportBytes, MaxMemory: 2 * maxImportBytes}
		if file, err = gamefile.Read(in.Name, bytes.NewReader(in.RawBody), hints); err == nil {
			game.Lines = gamefile.Encode(file)
		}
		return err
	})
	if err != nil {
		return nil, newProblem(cmp.Or(guard.StatusOf(err), http.StatusBadRequest), strings.ToValidUTF8(err.Error(), "?"))
	}
	// The ID follows from the content, so a file that is opened again keeps its link and its review.
	id := uuid.NewHash(sha256.New(), uuid.Nil, game.Lines, 8).String()
	game.Summary = store.Summarize(id, store.Imported, &file.Header, file.First().Turn, file.Last(), file.Result)
	if guest := knownGuest(in.http); guest != "" {
		game.Guests = []string{guest}
	}
	if err := s.store.Save(ctx, &game); err != nil {
		return nil, s.storeProblem(ctx, id, err)
	}
	return &output[imported]{imported{ID: id, Link: originOf(in.http).String() + watchPath(id), Notes: file.Notes}}, nil
}
