// Package leagueapi has the league's routes. The league itself decides who may do what.
package leagueapi

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/visitor"
)

type leagueAPI struct {
	router    *api.Router
	league    *league.League
	moderator *moderation.Moderator
}

// Route adds the routes.
func Route(routes *api.Router, part *league.League, moderator *moderation.Moderator) {
	s := &leagueAPI{routes, part, moderator}
	overview := func(ctx context.Context, in *api.Request) (leagueInfo, error) {
		overview, err := s.league.Bots.Overview(ctx, s.callerOf(in))
		return leagueInfo{overview, s.router.OriginForOthers(in.HTTP()) + "/league"}, err
	}
	api.Respond(routes, withToken(leagueOperation("getLeague", "GET /league", "Describe the league")), overview)
	api.Respond(routes, guarded("changeLeague", "PATCH /league", "Choose who may enter a bot, from which networks, and whether as code (host)"),
		func(ctx context.Context, in *api.WithBody[model.PolicyChange]) (leagueInfo, error) {
			if err := s.league.Bots.ChangePolicy(ctx, s.callerOf(&in.Request), in.Body); err != nil {
				return leagueInfo{}, err
			}
			return overview(ctx, &in.Request)
		})

	queue := api.Costing(guard.BotCalls, withToken(leagueOperation("queueGame", "POST /games", "Queue an unrated game between bots", http.StatusForbidden)))
	queue.DefaultStatus = http.StatusAccepted
	api.Respond(routes, queue, func(ctx context.Context, in *api.WithBody[model.NewGame]) (queuedGame, error) {
		id, err := s.league.Queue.Add(ctx, s.callerOf(&in.Request), in.Body)
		if err == nil {
			s.noteLeagueUser(in.HTTP(), "")
		}
		return queuedGame{ID: id, Link: api.OriginOf(in.HTTP()).String() + api.WatchPath(id)}, err
	})
	// Without an example, Postman makes up a position.
	routes.OpenAPI().Paths[api.SnakePath+"/games"].Post.RequestBody.Content["application/json"].Example = model.NewGame{Bots: []string{"simple", "random"}}

	api.Respond(routes, api.HostOperation("listQueue", "GET /queue", "List the games that are running or waiting"),
		func(ctx context.Context, in *queueInput) (model.Backlog, error) {
			return s.league.Queue.Backlog(ctx, in.Limit)
		})
	api.Obey(routes, api.HostOperation("cancelGames", "DELETE /queue", "Cancel every game that an address has queued", http.StatusNotFound),
		func(ctx context.Context, in *addressInput) error { return s.cancelFrom(ctx, in.Address) })

	s.routeEntries(routes)
	s.routeLadders(routes)
	s.routeTournaments(routes)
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

// The inputs of the league's routes are made of these. Huma's reflection needs an embedded one exported.
type (
	// Member names a bot within a ladder or a tournament.
	Member struct {
		api.Numbered
		Bot int64 `path:"bot" minimum:"1" example:"1"`
	}
)

type (
	changeOf[T any] struct {
		api.Numbered
		Body T
	}
	pageInput struct {
		api.Request
		model.Paging
	}
	pageWithin struct {
		api.Numbered
		model.Paging
	}
)

func (s *leagueAPI) callerOf(v *api.Request) model.Caller { return CallerOf(v.HTTP()) }

// CallerOf returns the sender of a request as the league knows them.
func CallerOf(r *http.Request) model.Caller {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	from := guard.CallerOf(r.Context())
	caller := model.Caller{Host: from.Host, Token: token, People: from.People(), Chore: from.Chore}
	caller.Guest = strings.Clone(identity.KnownGuest(r))
	caller.Charge = func(used time.Duration) error {
		from.Settle(guard.RunMilliseconds, int(used.Milliseconds()))
		return from.Take(guard.RunMilliseconds, 0)
	}
	if from.Limited() {
		caller.Address = visitor.Describe(from.Address())
	}
	return caller
}

// noteLeagueUser lists them for the host, by the name of their bot if they have one.
func (s *leagueAPI) noteLeagueUser(r *http.Request, bot string) {
	if caller := guard.CallerOf(r.Context()); !caller.Host {
		s.moderator.Note(moderation.Arrival{Token: strings.Clone(identity.KnownGuest(r)), IP: caller.IP, Place: "league"}, bot)
	}
}

func leagueOperation(id, pattern, summary string, errors ...int) huma.Operation {
	if strings.Contains(pattern, "{") {
		errors = append(errors, http.StatusNotFound)
	}
	op := api.Operation(id, pattern, summary, append(errors, http.StatusBadRequest, http.StatusServiceUnavailable)...)
	op.Tags = []string{"League"}
	return op
}

// withToken describes a route that does more for a token, and guarded one that needs it.
func withToken(op huma.Operation) huma.Operation {
	op.Security = []map[string][]string{{api.TokenScheme: {}}, {}}
	return op
}

func guarded(id, pattern, summary string) huma.Operation {
	op := leagueOperation(id, pattern, summary, http.StatusForbidden, http.StatusConflict)
	op.Security = []map[string][]string{{api.TokenScheme: {}}}
	return op
}

// exportCSV adds a route that answers with a table to download.
func (s *leagueAPI) exportCSV(routes *api.Router, op huma.Operation, kind string, table func(context.Context, int64) ([]byte, error)) {
	huma.Register(routes, api.Answering(op, "text/csv"), func(ctx context.Context, in *api.Numbered) (*huma.StreamResponse, error) {
		content, err := table(ctx, in.ID)
		if err != nil {
			return nil, s.router.Problem(ctx, "", err)
		}
		return api.DownloadBytes(fmt.Sprintf("%s-%d.csv", kind, in.ID), "text/csv; charset=utf-8", content), nil
	})
}

func (s *leagueAPI) cancelFrom(ctx context.Context, addresses string) error {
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
