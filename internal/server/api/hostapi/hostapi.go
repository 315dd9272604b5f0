// Package hostapi has the host's routes for keeping order, and the checks of the server's health.
package hostapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/store"
)

type peopleInput struct {
	Search string `query:"search" maxLength:"100" doc:"Part of a name, an address or a line of chat"`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
}

// PeopleList is a part of those who are here.
type PeopleList struct {
	People []moderation.Person `json:"people" doc:"Who spoke last comes first, and then who came last"`
	Total  int                 `json:"total" doc:"How many match, beyond the limit too"`
}

type chatSwitch struct {
	Chat bool `json:"chat"`
}

// API is filled in by its caller, and then routed.
type API struct {
	Router    *api.Router
	Store     *store.Store
	Saver     *store.Saver
	League    *league.League // may be nil
	Moderator *moderation.Moderator
	Stopping  func() bool
	// PeerWarnings returns what is amiss between this server and the others.
	PeerWarnings func(context.Context) []string

	health health
}

// Route adds the routes.
func (s *API) Route(mux *http.ServeMux) {
	mux.HandleFunc(HealthRoute, s.serveHealth)
	mux.HandleFunc(ReadyRoute, s.serveReady)
	routes := s.Router
	rules := func(context.Context, *struct{}) (store.HouseRules, error) { return s.Moderator.Rules(), nil }
	api.Respond(routes, api.HostOperation("getHouse", "GET /house", "List the bans, and say whether chat is on"), rules)
	api.Respond(routes, api.HostOperation("changeHouse", "PATCH /house", "Switch chat on or off", http.StatusConflict),
		func(ctx context.Context, in *api.WithBody[chatSwitch]) (store.HouseRules, error) {
			err := s.Moderator.SetChat(ctx, in.Body.Chat)
			if errors.Is(err, moderation.ErrMuted) {
				err = api.NewProblem(http.StatusConflict, err.Error())
			} else if err == nil {
				s.Router.Log.Info("the host switched chat", "on", in.Body.Chat)
			}
			return s.Moderator.Rules(), err
		})
	api.Respond(routes, api.HostOperation("getHealth", "GET /house/health", "Say whether games can be stored, and why not"), s.reportHealth)
	api.Respond(routes, api.HostOperation("listPeople", "GET /house/people", "List those who are playing, or lately were"),
		func(ctx context.Context, in *peopleInput) (PeopleList, error) {
			people := s.Moderator.People(ctx, in.Search)
			return PeopleList{people[:min(len(people), in.Limit)], len(people)}, nil
		})
	api.Respond(routes, api.Creating(api.HostOperation("addBan", "POST /house/bans", "Ban a person or addresses")),
		func(ctx context.Context, in *api.WithBody[moderation.NewBan]) (store.Ban, error) {
			ban, err := s.Moderator.Ban(ctx, in.Body)
			if errors.Is(err, moderation.ErrBadBan) {
				err = api.NewProblem(http.StatusBadRequest, err.Error())
			} else if err == nil {
				s.Router.Log.Info("the host banned somebody", "ban", ban.ID, "name", ban.Name, "addresses", ban.Addresses)
			}
			return ban, err
		})
	// Without an example, Postman gives both a person and addresses.
	routes.OpenAPI().Paths[api.SnakePath+"/house/bans"].Post.RequestBody.Content["application/json"].Example = moderation.NewBan{Addresses: "203.0.113.0/24"}
	api.Obey(routes, api.HostOperation("liftBan", "DELETE /house/bans/{id}", "Lift a ban", http.StatusNotFound),
		func(ctx context.Context, in *api.Numbered) error {
			lifted, err := s.Moderator.Lift(ctx, in.ID)
			if lifted {
				s.Router.Log.Info("the host lifted a ban", "ban", in.ID)
			} else if err == nil {
				err = api.NewProblem(http.StatusNotFound, fmt.Sprintf("there is no ban %d", in.ID))
			}
			return err
		})
	api.Obey(routes, api.HostOperation("deleteGame", "DELETE /games/{id}", "Delete a stored game, or cancel one that is queued or running", http.StatusNotFound),
		func(ctx context.Context, in *api.GameInput) error {
			if s.League != nil {
				if err := s.League.Queue.Cancel(ctx, in.ID); !errors.Is(err, queue.ErrNotPending) {
					return err
				}
			}
			if err := s.Store.Delete(ctx, in.ID); err != nil {
				return s.Router.Problem(ctx, in.ID, err)
			}
			s.Router.Log.Info("the host deleted a game", "game", in.ID)
			return nil
		})
}
