package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/store"
)

type peopleInput struct {
	Search string `query:"search" maxLength:"100" doc:"Part of a name, an address or a line of chat"`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
}

type peopleList struct {
	People []moderation.Person `json:"people" doc:"Who spoke last comes first, and then who came last"`
	Total  int                 `json:"total" doc:"How many match, beyond the limit too"`
}

type chatSwitch struct {
	Chat bool `json:"chat"`
}

// routeHouse adds the host's routes for keeping order.
func (s *Server) routeHouse(api huma.API) {
	rules := func(context.Context, *struct{}) (store.HouseRules, error) { return s.house.Rules(), nil }
	respond(s, api, hostOperation("getHouse", "GET /house", "List the bans, and say whether chat is on"), rules)
	respond(s, api, hostOperation("changeHouse", "PATCH /house", "Switch chat on or off", http.StatusConflict),
		func(ctx context.Context, in *withBody[chatSwitch]) (store.HouseRules, error) {
			err := s.house.SetChat(ctx, in.Body.Chat)
			if errors.Is(err, moderation.ErrMuted) {
				err = newProblem(http.StatusConflict, err.Error())
			} else if err == nil {
				s.config.Log.Info("the host switched chat", "on", in.Body.Chat)
			}
			return s.house.Rules(), err
		})
	respond(s, api, hostOperation("getHealth", "GET /house/health", "Say whether games can be stored, and why not"), s.reportHealth)
	respond(s, api, hostOperation("listPeople", "GET /house/people", "List those who are playing, or lately were"),
		func(_ context.Context, in *peopleInput) (peopleList, error) {
			people := s.house.People(in.Search)
			return peopleList{people[:min(len(people), in.Limit)], len(people)}, nil
		})
	respond(s, api, creating(hostOperation("addBan", "POST /house/bans", "Ban a person or addresses")),
		func(ctx context.Context, in *withBody[moderation.NewBan]) (store.Ban, error) {
			ban, err := s.house.Ban(ctx, in.Body)
			if errors.Is(err, moderation.ErrBadBan) {
				err = newProblem(http.StatusBadRequest, err.Error())
			} else if err == nil {
				s.config.Log.Info("the host banned somebody", "ban", ban.ID, "name", ban.Name, "addresses", ban.Addresses)
			}
			return ban, err
		})
	// Without an example, Postman gives both a person and addresses.
	api.OpenAPI().Paths[snakePath+"/house/bans"].Post.RequestBody.Content["application/json"].Example = moderation.NewBan{Addresses: "203.0.113.0/24"}
	obey(s, api, hostOperation("liftBan", "DELETE /house/bans/{id}", "Lift a ban", http.StatusNotFound),
		func(ctx context.Context, in *Numbered) error {
			lifted, err := s.house.Lift(ctx, in.ID)
			if lifted {
				s.config.Log.Info("the host lifted a ban", "ban", in.ID)
			} else if err == nil {
				err = newProblem(http.StatusNotFound, fmt.Sprintf("there is no ban %d", in.ID))
			}
			return err
		})
	obey(s, api, hostOperation("deleteGame", "DELETE /games/{id}", "Delete a stored game, or cancel one that is queued or running", http.StatusNotFound),
		func(ctx context.Context, in *GameInput) error {
			if s.league != nil {
				if err := s.league.Queue.Cancel(ctx, in.ID); !errors.Is(err, queue.ErrNotPending) {
					return err
				}
			}
			if err := s.store.Delete(ctx, in.ID); err != nil {
				return s.storeProblem(ctx, in.ID, err)
			}
			s.config.Log.Info("the host deleted a game", "game", in.ID)
			return nil
		})
}

func hostOperation(id, pattern, summary string, errors ...int) huma.Operation {
	op := operation(id, pattern, summary+" (host)", append(errors, http.StatusBadRequest, http.StatusForbidden)...)
	op.Tags, op.Security = []string{"Host"}, []map[string][]string{{tokenScheme: {}}}
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if r, w := humago.Unwrap(ctx); isHost(r) {
			next(ctx)
		} else {
			writeProblem(w, newProblem(http.StatusForbidden, "only the host may do that; open the link that Coil printed at its start"))
		}
	}}
	return op
}
