package leagueapi

import (
	"context"
	"fmt"
	"net/http"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
)

// ownedBot is a bot with its owner's secret.
type ownedBot struct {
	model.Bot
	Token string `json:"token" doc:"The owner's secret. It is stored as a hash, and cannot be shown again"`
	Link  string `json:"link" doc:"The bot's page, with the token"`
}

// owned puts the token in the link's fragment, which a browser sends to no server or proxy.
func (s *leagueAPI) owned(r *http.Request, bot model.Bot, token string) ownedBot {
	return ownedBot{bot, token, fmt.Sprintf("%s/league/bots/%d#%s", s.router.OriginForOthers(r), bot.ID, token)}
}

type botGamesInput struct {
	api.Numbered
	model.Paging
	model.GameFilter
}

// routeEntries adds the routes of the league's bots.
func (s *leagueAPI) routeEntries(routes *api.Router) {
	get := func(ctx context.Context, in *api.Numbered) (model.Bot, error) {
		return s.league.Bots.Get(ctx, s.callerOf(&in.Request), in.ID)
	}
	// Trying a bot takes one of the few places for questions.
	tryAndGet := func(ctx context.Context, in *api.Numbered, try func(model.Caller) error) (model.Bot, error) {
		if err := guard.CallerOf(ctx).Question(ctx, func() error { return try(s.callerOf(&in.Request)) }); err != nil {
			return model.Bot{}, err
		}
		bot, err := get(ctx, in)
		s.noteLeagueUser(in.HTTP(), bot.Name)
		return bot, err
	}

	api.Respond(routes, withToken(leagueOperation("listBots", "GET /bots", "List the bots")),
		func(ctx context.Context, in *pageInput) (model.Page[model.Bot], error) {
			return s.league.Bots.List(ctx, s.callerOf(&in.Request), in.Paging)
		})
	enter := withToken(leagueOperation("enterBot", "POST /bots", "Try a bot, and enter it", http.StatusForbidden, http.StatusConflict))
	api.Respond(routes, api.Guessing(api.Costing(guard.BotCalls, api.Creating(enter))),
		func(ctx context.Context, in *api.WithBody[model.NewBot]) (entered ownedBot, err error) {
			err = guard.CallerOf(ctx).Question(ctx, func() error {
				bot, token, err := s.league.Bots.Enter(ctx, s.callerOf(&in.Request), in.Body)
				entered = s.owned(in.HTTP(), bot, token)
				return err
			})
			if err == nil {
				s.noteLeagueUser(in.HTTP(), entered.Name)
			}
			return entered, err
		})
	api.Respond(routes, withToken(leagueOperation("getBot", "GET /bots/{id}", "Describe a bot")), get)
	api.Respond(routes, api.Costing(guard.BotCalls, guarded("changeBot", "PATCH /bots/{id}", "Edit or pause a bot (owner)")),
		func(ctx context.Context, in *changeOf[model.BotChange]) (model.Bot, error) {
			return tryAndGet(ctx, &in.Numbered, func(c model.Caller) error { return s.league.Bots.Change(ctx, c, in.ID, in.Body) })
		})
	api.Obey(routes, guarded("removeBot", "DELETE /bots/{id}", "Remove a bot (owner)"),
		func(ctx context.Context, in *api.Numbered) error {
			return s.league.Bots.Remove(ctx, s.callerOf(&in.Request), in.ID)
		})
	api.Respond(routes, api.Costing(guard.BotCalls, guarded("tryBot", "POST /bots/{id}/trial", "Try a bot again (owner)")),
		func(ctx context.Context, in *api.Numbered) (model.Bot, error) {
			return tryAndGet(ctx, in, func(c model.Caller) error { return s.league.Bots.Try(ctx, c, in.ID) })
		})
	api.Respond(routes, guarded("renewToken", "POST /bots/{id}/token", "Replace a bot's secret link (owner)"),
		func(ctx context.Context, in *api.Numbered) (ownedBot, error) {
			bot, err := get(ctx, in)
			if err != nil {
				return ownedBot{}, err
			}
			token, err := s.league.Bots.RenewToken(ctx, s.callerOf(&in.Request), in.ID)
			return s.owned(in.HTTP(), bot, token), err
		})
	api.Obey(routes, api.Costing(guard.BotCalls, guarded("claimBot", "PUT /bots/{id}/owner", "Put a bot in the profile of the guest whose cookie is sent (owner)")),
		func(ctx context.Context, in *api.Numbered) error {
			return s.league.Bots.Claim(ctx, s.callerOf(&in.Request), in.ID)
		})
	api.Obey(routes, api.Costing(guard.BotCalls, guarded("releaseBot", "DELETE /bots/{id}/owner", "Take a bot out of its profile (owner)")),
		func(ctx context.Context, in *api.Numbered) error {
			return s.league.Bots.Release(ctx, s.callerOf(&in.Request), in.ID)
		})
	api.Respond(routes, leagueOperation("listBotGames", "GET /bots/{id}/games", "List a bot's games, the latest first"),
		func(ctx context.Context, in *botGamesInput) (model.Page[model.Played], error) {
			return s.league.Bots.Games(ctx, in.ID, in.GameFilter, in.Paging)
		})
}
