package leagueapi

import (
	"context"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/api"
)

func (s *leagueAPI) routeLadders(routes *api.Router) {
	api.Respond(routes, leagueOperation("listLadders", "GET /ladders", "List the ladders"),
		func(ctx context.Context, in *pageInput) (model.Page[model.Ladder], error) {
			return s.league.Ladders.List(ctx, in.Paging)
		})
	api.Respond(routes, api.Creating(guarded("addLadder", "POST /ladders", "Add a ladder (host)")),
		func(ctx context.Context, in *api.WithBody[model.NewLadder]) (model.LadderState, error) {
			id, err := s.league.Ladders.Add(ctx, s.callerOf(&in.Request), in.Body)
			if err != nil {
				return model.LadderState{}, err
			}
			return s.league.Ladders.Get(ctx, id)
		})
	api.Respond(routes, leagueOperation("getLadder", "GET /ladders/{id}", "Describe a ladder"),
		func(ctx context.Context, in *api.Numbered) (model.LadderState, error) {
			return s.league.Ladders.Get(ctx, in.ID)
		})
	api.Respond(routes, guarded("changeLadder", "PATCH /ladders/{id}", "Rename, pace or pause a ladder (host)"),
		func(ctx context.Context, in *changeOf[model.LadderChange]) (model.LadderState, error) {
			if err := s.league.Ladders.Change(ctx, s.callerOf(&in.Request), in.ID, in.Body); err != nil {
				return model.LadderState{}, err
			}
			return s.league.Ladders.Get(ctx, in.ID)
		})
	api.Obey(routes, guarded("removeLadder", "DELETE /ladders/{id}", "Delete a ladder with its ratings (host)"),
		func(ctx context.Context, in *api.Numbered) error {
			return s.league.Ladders.Remove(ctx, s.callerOf(&in.Request), in.ID)
		})
	api.Respond(routes, guarded("rebuildLadder", "POST /ladders/{id}/rebuild", "Work the ratings out again from the stored results (host)"),
		func(ctx context.Context, in *api.Numbered) (model.Rebuilt, error) {
			return s.league.Ladders.Rebuild(ctx, s.callerOf(&in.Request), in.ID)
		})

	api.Respond(routes, leagueOperation("getStandings", "GET /ladders/{id}/standings", "List a ladder's bots, the best first"),
		func(ctx context.Context, in *pageWithin) (model.Page[model.Standing], error) {
			return s.league.Ladders.Standings(ctx, in.ID, in.Paging)
		})
	s.exportCSV(routes, leagueOperation("exportStandings", "GET /ladders/{id}/standings.csv", "Download a ladder's standings"), "ladder",
		func(ctx context.Context, id int64) ([]byte, error) {
			standings, err := s.league.Ladders.AllStandings(ctx, id)
			return model.StandingsCSV(standings), err
		})
	api.Respond(routes, leagueOperation("listLadderGames", "GET /ladders/{id}/games", "List a ladder's games, the latest first"),
		func(ctx context.Context, in *pageWithin) (model.Page[model.Played], error) {
			return s.league.Ladders.Games(ctx, in.ID, in.Paging)
		})

	api.Respond(routes, leagueOperation("getProfile", "GET /ladders/{id}/bots/{bot}", "Describe how a bot does on a ladder"),
		func(ctx context.Context, in *Member) (model.Profile, error) {
			return s.league.Ladders.Profile(ctx, in.ID, in.Bot)
		})
	setPlaying := func(playing bool) func(context.Context, *Member) error {
		return func(ctx context.Context, in *Member) error {
			return s.league.Ladders.SetPlaying(ctx, s.callerOf(&in.Request), in.ID, in.Bot, playing)
		}
	}
	api.Obey(routes, guarded("joinLadder", "PUT /ladders/{id}/bots/{bot}", "Put a bot back on a ladder (owner)"), setPlaying(true))
	api.Obey(routes, guarded("leaveLadder", "DELETE /ladders/{id}/bots/{bot}", "Take a bot off a ladder (owner)"), setPlaying(false))
}
