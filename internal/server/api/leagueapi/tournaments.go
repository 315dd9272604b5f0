package leagueapi

import (
	"context"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/tournament"
	"github.com/coil-arena/coil/internal/server/api"
)

type tournamentsInput struct {
	model.Paging
	Bot int64 `query:"bot" minimum:"0" doc:"Only those that this bot has entered"`
}

type tournamentInput struct {
	api.Numbered
	Shown int `query:"shown" minimum:"-1" default:"-1" doc:"As it stood after this many games, in the order in which an audience sees them; -1 for all"`
}

func (s *leagueAPI) routeTournaments(routes *api.Router) {
	after := func(ctx context.Context, id int64, err error) (model.TournamentState, error) {
		if err != nil {
			return model.TournamentState{}, err
		}
		return s.league.Tournaments.Get(ctx, id, tournament.AllGames)
	}

	api.Respond(routes, leagueOperation("listTournaments", "GET /tournaments", "List the tournaments, the newest first"),
		func(ctx context.Context, in *tournamentsInput) (model.Page[model.Tournament], error) {
			return s.league.Tournaments.List(ctx, in.Bot, in.Paging)
		})
	api.Respond(routes, api.Creating(guarded("addTournament", "POST /tournaments", "Add a tournament (host)")),
		func(ctx context.Context, in *api.WithBody[model.NewTournament]) (model.TournamentState, error) {
			id, err := s.league.Tournaments.Add(ctx, s.callerOf(&in.Request), in.Body)
			return after(ctx, id, err)
		})
	api.Respond(routes, leagueOperation("getTournament", "GET /tournaments/{id}", "Describe a tournament, with its table and matches"),
		func(ctx context.Context, in *tournamentInput) (model.TournamentState, error) {
			return s.league.Tournaments.Get(ctx, in.ID, in.Shown)
		})
	api.Respond(routes, guarded("changeTournament", "PATCH /tournaments/{id}", "Rename a tournament, or move its deadline (host)"),
		func(ctx context.Context, in *changeOf[model.TournamentChange]) (model.TournamentState, error) {
			return after(ctx, in.ID, s.league.Tournaments.Change(ctx, s.callerOf(&in.Request), in.ID, in.Body))
		})
	api.Obey(routes, guarded("removeTournament", "DELETE /tournaments/{id}", "Delete a tournament with its results (host)"),
		func(ctx context.Context, in *api.Numbered) error {
			return s.league.Tournaments.Remove(ctx, s.callerOf(&in.Request), in.ID)
		})
	api.Respond(routes, guarded("tryEntrants", "POST /tournaments/{id}/trial", "Try every entrant, to see which are down (host)"),
		func(ctx context.Context, in *api.Numbered) (model.TournamentState, error) {
			return after(ctx, in.ID, s.league.Tournaments.TryEntrants(ctx, s.callerOf(&in.Request), in.ID))
		})
	api.Respond(routes, guarded("startTournament", "POST /tournaments/{id}/start", "Close entry now, and start (host)"),
		func(ctx context.Context, in *api.Numbered) (model.TournamentState, error) {
			return after(ctx, in.ID, s.league.Tournaments.Start(ctx, s.callerOf(&in.Request), in.ID))
		})
	s.exportCSV(routes, leagueOperation("exportTournament", "GET /tournaments/{id}/standings.csv", "Download a tournament's standings"), "tournament",
		func(ctx context.Context, id int64) ([]byte, error) {
			state, err := s.league.Tournaments.Get(ctx, id, tournament.AllGames)
			return model.EntrantsCSV(state.Entrants), err
		})

	setEntered := func(entered bool) func(context.Context, *Member) error {
		return func(ctx context.Context, in *Member) error {
			return s.league.Tournaments.SetEntered(ctx, s.callerOf(&in.Request), in.ID, in.Bot, entered)
		}
	}
	api.Obey(routes, guarded("enterTournament", "PUT /tournaments/{id}/bots/{bot}", "Enter a bot, before the deadline (owner)"), setEntered(true))
	api.Obey(routes, guarded("leaveTournament", "DELETE /tournaments/{id}/bots/{bot}", "Withdraw a bot, before the deadline (owner)"), setEntered(false))
}
