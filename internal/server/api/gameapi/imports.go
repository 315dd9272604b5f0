package gameapi

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/store"
)

// MaxImportBytes is the most that a file may be, packed or not.
const MaxImportBytes = guard.MaxBodyBytes

func (s *API) routeImports(routes *api.Router) {
	bring := api.Operation("importGame", "POST /imports", "Store a game or position from a file",
		http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusInsufficientStorage)
	bring.DefaultStatus, bring.MaxBodyBytes, bring.BodyReadTimeout = http.StatusCreated, MaxImportBytes, 2*time.Minute
	huma.Register(routes, api.Costing(guard.Uploads, bring), s.importGame)
}

type importInput struct {
	api.Request
	Name    string `query:"name" maxLength:"255" default:"file" doc:"What errors call it"`
	Width   int    `query:"width" minimum:"0" maximum:"255" doc:"For a file that has no size"`
	Height  int    `query:"height" minimum:"0" maximum:"255"`
	Game    string `query:"game" maxLength:"255" doc:"The ID of the game to read, in a log of several"`
	RawBody []byte
}

// Imported is the answer to an import.
type Imported struct {
	ID    string   `json:"id"`
	Link  string   `json:"link"`
	Notes []string `json:"notes,omitempty" doc:"What was odd about the file"`
}

func (s *API) importGame(ctx context.Context, in *importInput) (*api.Output[Imported], error) {
	var file *gamefile.File
	var game store.Game
	var stored error
	err := guard.CallerOf(ctx).Chore(ctx, func(ctx context.Context) (err error) {
		hints := gamefile.Hints{Width: in.Width, Height: in.Height, Game: in.Game, GuestBytes: MaxImportBytes}
		if file, err = formats.Read(ctx, in.Name, bytes.NewReader(in.RawBody), hints); err != nil {
			return err
		}
		var lines bytes.Buffer
		if err := coilfile.Write(ctx, &lines, file); err != nil {
			return err
		}
		// The ID follows from the content, so a file that is opened again keeps its link and its review.
		id := uuid.NewHash(sha256.New(), uuid.Nil, lines.Bytes(), 8).String()
		game.Lines, game.Summary = lines.Bytes(), store.Summarize(id, store.Imported, &file.Header, file.First().Turn, file.Last(), file.Result)
		if guest := identity.KnownGuest(in.HTTP()); guest != "" {
			game.Guests = []string{guest}
		}
		stored = s.Store.Import(ctx, &game, s.Keep)
		return ctx.Err()
	})
	switch {
	case err != nil:
		return nil, problemOfFile(err)
	case stored != nil:
		return nil, s.Router.Problem(ctx, game.ID, stored)
	}
	return &api.Output[Imported]{Body: Imported{ID: game.ID, Link: api.OriginOf(in.HTTP()).String() + api.WatchPath(game.ID), Notes: file.Notes}}, nil
}

// problemOfFile names the parameter that would mend it, if one would, so that a page can ask for that.
func problemOfFile(err error) *huma.ErrorModel {
	problem := api.NewProblem(cmp.Or(guard.StatusOf(err), http.StatusBadRequest), err.Error())
	if needs, ok := errors.AsType[*gamefile.NeedsHint](err); ok {
		cause := &huma.ErrorDetail{Location: "query." + needs.Hint, Message: strings.TrimSuffix(problem.Detail, needs.Remedy)}
		if len(strings.Join(needs.Choices, "")) < 1000 {
			cause.Value = needs.Choices
		}
		problem.Errors = append(problem.Errors, cause)
	}
	return problem
}
