package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/visitor"
)

func (s *Server) routeLeague(api huma.API) {
	overview := func(ctx context.Context, in *Request) (leagueInfo, error) {
		overview, err := s.league.Bots.Overview(ctx, s.callerOf(in))
		return leagueInfo{overview, s.originForOthers(in.http) + "/league"}, err
	}
	respond(s, api, withToken(leagueOperation("getLeague", "GET /league", "Describe the league")), overview)
	respond(s, api, guarded("changeLeague", "PATCH /league", "Choose who may enter a bot, and from which networks (host)"),
		func(ctx context.Context, in *withBody[model.PolicyChange]) (leagueInfo, error) {
			if err := s.league.Bots.ChangePolicy(ctx, s.callerOf(&in.Request), in.Body); err != nil {
				return leagueInfo{}, err
			}
			return overview(ctx, &in.Request)
		})

	queue := costing(guard.BotCalls, withToken(leagueOperation("queueGame", "POST /games", "Queue an unrated game between bots", http.StatusForbidden)))
	queue.DefaultStatus = http.StatusAccepted
	respond(s, api, queue, func(ctx context.Context, in *withBody[model.NewGame]) (queuedGame, error) {
		id, err := s.league.Queue.Add(ctx, s.callerOf(&in.Request), in.Body)
		if err == nil {
			s.noteLeagueUser(in.http, "")
		}
		return queuedGame{ID: id, Link: originOf(in.http).String() + watchPath(id)}, err
	})
	// Without an example, Postman makes up a position.
	api.OpenAPI().Paths[snakePath+"/games"].Post.RequestBody.Content["application/json"].Example = model.NewGame{Bots: []string{"simple", "random"}}

	respond(s, api, hostOperation("listQueue", "GET /queue", "List the games that are running or waiting"),
		func(ctx context.Context, in *queueInput) (model.Backlog, error) {
			return s.league.Queue.Backlog(ctx, in.Limit)
		})
	obey(s, api, hostOperation("cancelGames", "DELETE /queue", "Cancel every game that an address has queued", http.StatusNotFound),
		func(ctx context.Context, in *addressInput) error { return s.cancelFrom(ctx, in.Address) })

	s.routeEntries(api)
	s.routeLadders(api)
	s.routeTournaments(api)
}

type leagueInfo struct {
	model.Overview
	Link string `json:"link" doc:"The league's page, as others can reach it"`
}

type queueInput struct {
	Limit int `query:"limit" minimum:"1" maximum:"1000" default:"50"`
}

type addressInput struct {
	Address string `query:"address" required:"true" minLength:"1" maxLength:"60" pattern:"^[ -~]*$" example:"203.0.113.7" doc:"An address, or a range"`
}

type queuedGame struct {
	ID   string `json:"id"`
	Link string `json:"link" doc:"The page on which to watch it"`
}

// The inputs of the league's routes are made of these. They are exported for Huma's reflection.
type (
	// Numbered names a bot, a ladder or a tournament.
	Numbered struct {
		Request
		ID int64 `path:"id" minimum:"1" example:"1"`
	}
	// Member names a bot within a ladder or a tournament.
	Member struct {
		Numbered
		Bot int64 `path:"bot" minimum:"1" example:"1"`
	}
)

type (
	withBody[T any] struct {
		Request
		Body T
	}
	changeOf[T any] struct {
		Numbered
		Body T
	}
	pageInput struct {
		Request
		model.Paging
	}
	pageWithin struct {
		Numbered
		model.Paging
	}
)

func (s *Server) callerOf(v *Request) model.Caller {
	token, _ := strings.CutPrefix(v.http.Header.Get("Authorization"), "Bearer ")
	from := guard.CallerOf(v.http.Context())
	caller := model.Caller{Host: from.Host, Token: token, People: from.People(), Chore: from.Chore}
	if from.Limited() {
		caller.Address = visitor.Describe(from.Address())
	}
	return caller
}

// noteLeagueUser lists them for the host, by the name of their bot if they have one.
func (s *Server) noteLeagueUser(r *http.Request, bot string) {
	if caller := guard.CallerOf(r.Context()); !caller.Host {
		s.house.Note(moderation.Arrival{Token: strings.Clone(knownGuest(r)), IP: caller.IP, Place: "league"}, bot)
	}
}

func leagueOperation(id, pattern, summary string, errors ...int) huma.Operation {
	if strings.Contains(pattern, "{") {
		errors = append(errors, http.StatusNotFound)
	}
	op := operation(id, pattern, summary, append(errors, http.StatusBadRequest, http.StatusServiceUnavailable)...)
	op.Tags = []string{"League"}
	return op
}

// withToken describes a route that does more for a token, and guarded one that needs it.
func withToken(op huma.Operation) huma.Operation {
	op.Security = []map[string][]string{{tokenScheme: {}}, {}}
	return op
}

func guarded(id, pattern, summary string) huma.Operation {
	op := leagueOperation(id, pattern, summary, http.StatusForbidden, http.StatusConflict)
	op.Security = []map[string][]string{{tokenScheme: {}}}
	return op
}

func creating(op huma.Operation) huma.Operation {
	op.DefaultStatus = http.StatusCreated
	return op
}

// respond adds a route that answers with JSON.
func respond[I, O any](s *Server, api huma.API, op huma.Operation, handle func(context.Context, *I) (O, error)) {
	huma.Register(api, op, func(ctx context.Context, in *I) (*output[O], error) {
		body, err := handle(ctx, in)
		if err != nil {
			return nil, s.leagueProblem(ctx, "", err)
		}
		return &output[O]{body}, nil
	})
}

// obey adds a route that answers with nothing.
func obey[I any](s *Server, api huma.API, op huma.Operation, handle func(context.Context, *I) error) {
	huma.Register(api, op, func(ctx context.Context, in *I) (*struct{}, error) {
		if err := handle(ctx, in); err != nil {
			return nil, s.leagueProblem(ctx, "", err)
		}
		return nil, nil
	})
}

// exportCSV adds a route that answers with a table to download.
func (s *Server) exportCSV(api huma.API, op huma.Operation, kind string, table func(context.Context, int64) ([]byte, error)) {
	huma.Register(api, answering(op, "text/csv"), func(ctx context.Context, in *Numbered) (*huma.StreamResponse, error) {
		content, err := table(ctx, in.ID)
		if err != nil {
			return nil, s.leagueProblem(ctx, "", err)
		}
		return downloadBytes(fmt.Sprintf("%s-%d.csv", kind, in.ID), "text/csv; charset=utf-8", content), nil
	})
}

var refusalStatus = map[model.RefusalKind]int{
	model.Invalid: http.StatusBadRequest, model.Forbidden: http.StatusForbidden, model.NotFound: http.StatusNotFound,
	model.Conflict: http.StatusConflict, model.Busy: http.StatusServiceUnavailable, model.TooMany: http.StatusTooManyRequests,
}

func (s *Server) leagueProblem(ctx context.Context, game string, err error) *huma.ErrorModel {
	if problem, ok := errors.AsType[*huma.ErrorModel](err); ok {
		return problem
	}
	if refusal, ok := errors.AsType[*model.Refusal](err); ok {
		switch refusal.Kind {
		case model.Busy:
			guard.CallerOf(ctx).NoteFull("queued games")
		case model.TooMany:
			guard.CallerOf(ctx).NoteShareUsed("places in the league")
		}
		return newProblem(refusalStatus[refusal.Kind], refusal.Message)
	}
	return s.storeProblem(ctx, game, err)
}

func (s *Server) cancelFrom(ctx context.Context, addresses string) error {
	within, err := visitor.ParseRange(addresses)
	if err != nil {
		return model.AsInvalid(err)
	}
	cancelled, err := s.league.Queue.CancelFrom(ctx, func(address string) bool {
		from, _ := visitor.ParseRange(address)
		return from.Overlaps(within)
	})
	if err == nil && cancelled == 0 {
		return model.Refuse(model.NotFound, "no game from %s is running or waiting", visitor.Describe(within))
	}
	return err
}
