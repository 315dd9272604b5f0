// Package playerapi has the routes of what brings a player back: the daily challenge, puzzles and
// their profile. A player is known by the guest's cookie.
package playerapi

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/profile"
	"github.com/coil-arena/coil/internal/store"
)

// API is filled in by its caller, and then routed.
type API struct {
	Router    *api.Router
	Store     *store.Store
	Live      *liveapi.API
	Moderator *moderation.Moderator
	League    *league.League // may be nil
}

func operation(id, pattern, summary string, errors ...int) huma.Operation {
	op := api.Operation(id, pattern, summary, append(errors, http.StatusBadRequest, http.StatusServiceUnavailable)...)
	op.Tags = []string{"Player"}
	return op
}

// Route adds the routes.
func (s *API) Route() {
	api.Respond(s.Router, operation("getDaily", "GET /daily", "Describe today's challenge, with its table"), s.getDaily)
	api.Respond(s.Router, operation("getOnline", "GET /online", "Say who is playing"), func(context.Context, *struct{}) (online, error) {
		var o online
		o.Players, o.Arena, o.Names = s.Live.Online()
		return o, nil
	})
	s.routeProfile()
	s.routePuzzles()
}

type online struct {
	Players int      `json:"players"`
	Arena   int      `json:"arena" doc:"How many of them are in an arena"`
	Names   []string `json:"names,omitempty" doc:"A few of those. A room's people are its own business"`
}

type challenge struct {
	Day    string             `json:"day" doc:"It changes at midnight UTC"`
	Twists []game.Twist       `json:"twists"`
	Apples int                `json:"apples"`
	Medals [3]int             `json:"medals" doc:"The scores for bronze, silver and gold"`
	Table  []store.HighScore  `json:"table"`
	Tries  int                `json:"tries" doc:"How many of a guest's tries are ranked"`
	Mine   *store.DailyResult `json:"mine,omitempty"`
	Streak int                `json:"streak" doc:"The days in a row that the guest has played, up to today or yesterday"`
}

func (s *API) getDaily(ctx context.Context, in *api.Request) (challenge, error) {
	now := time.Now()
	today := daily.On(now)
	c := challenge{Day: today.Day, Twists: today.Twists, Apples: today.Apples, Medals: today.Medals, Tries: store.RankedTries}
	days, err := s.Store.DailyResults(ctx, in.Guest())
	if c.Streak, _ = profile.Streaks(days, now); len(days) > 0 && days[0].Day == today.Day {
		c.Mine = &days[0]
	}
	if err == nil {
		c.Table, err = s.Store.DailyTable(ctx, today.Day, in.Guest())
	}
	return c, err
}
