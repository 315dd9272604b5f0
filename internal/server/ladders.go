package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/league/model"
)

func (s *Server) routeLadders(api huma.API) {
	respond(s, api, leagueOperation("listLadders", "GET /ladders", "List the ladders"),
		func(ctx context.Context, in *pageInput) (model.Page[model.Ladder], error) {
			return s.league.Ladders.List(ctx, in.Paging)
		})
	respond(s, api, creating(guarded("addLadder", "POST /ladders", "Add a ladder (host)")),
		func(ctx context.Context, in *withBody[model.NewLadder]) (model.LadderState, error) {
			id, err := s.league.Ladders.Add(ctx, s.callerOf(&in.Request), in.Body)
			if err != nil {
				return model.LadderState{}, err
			}
			return s.league.Ladders.Get(ctx, id)
		})
	respond(s, api, leagueOperation("getLadder", "GET /ladders/{id}", "Describe a ladder"),
		func(ctx context.Context, in *Numbered) (model.LadderState, error) {
			return s.league.Ladders.Get(ctx, in.ID)
		})
	respond(s, api, guarded("changeLadder", "PATCH /ladders/{id}", "Rename, pace or pause a ladder (host)"),
		func(ctx context.Context, in *changeOf[model.LadderChange]) (model.LadderState, error) {
			if err := s.league.Ladders.Change(ctx, s.callerOf(&in.Request), in.ID, in.Body); err != nil {
				return model.LadderState{}, err
			}
			return s.league.Ladders.Get(ctx, in.ID)
		})
	obey(s, api, guarded("removeLadder", "DELETE /ladders/{id}", "Delete a ladder with its ratings (host)"),
		func(ctx context.Context, in *Numbered) error {
			return s.league.Ladders.Remove(ctx, s.callerOf(&in.Request), in.ID)
		})
	respond(s, api, guarded("rebuildLadder", "POST /ladders/{id}/rebuild", "Work the ratings out again from the stored results (host)"),
		func(ctx context.Context, in *Numbered) (model.Rebuilt, error) {
			return s.league.Ladders.Rebuild(ctx, s.callerOf(&in.Request), in.ID)
		})

	respond(s, api, leagueOperation("getStandings", "GET /ladders/{id}/standings", "List a ladder's bots, the best first"),
		func(ctx context.Context, in *pageWithin) (model.Page[model.Standing], error) {
			return s.league.Ladders.Standings(ctx, in.ID, in.Paging)
		})
	s.exportCSV(api, leagueOperation("exportStandings", "GET /ladders/{id}/standings.csv", "Download a ladder's standings"), "ladder",
		func(ctx context.Context, id int64) ([]byte, error) {
			standings, err := s.league.Ladders.AllStandings(ctx, id)
			return model.StandingsCSV(standings), err
		})
	respond(s, api, leagueOperation("listLadderGames", "GET /ladders/{id}/games", "List a ladder's games, the latest first"),
		func(ctx context.Context, in *pageWithin) (model.Page[model.Played], error) {
			return s.league.Ladders.Games(ctx, in.ID, in.Paging)
		})

	respond(s, api, leagueOperation("getProfile", "GET /ladders/{id}/bots/{bot}", "Describe how a bot does on a ladder"),
		func(ctx context.Context, in *Member) (model.Profile, error) {
			return s.league.Ladders.Profile(ctx, in.ID, in.Bot)
		})
	setPlaying := func(playing bool) func(context.Context, *Member) error {
		return func(ctx context.Context, in *Member) error {
			return s.league.Ladders.SetPlaying(ctx, s.callerOf(&in.Request), in.ID, in.Bot, playing)
		}
	}
	obey(s, api, guarded("joinLadder", "PUT /ladders/{id}/bots/{bot}", "Put a bot back on a ladder (owner)"), setPlaying(true))
	obey(s, api, guarded("leaveLadder", "DELETE /ladders/{id}/bots/{bot}", "Take a bot off a ladder (owner)"), setPlaying(false))
}
