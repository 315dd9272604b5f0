// Package gameapi has the routes of saved and running games: lists, files, turns and reviews.
package gameapi

import (
	"context"
	"errors"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/record"
)

// API is filled in by its caller, and then routed. Close it before the store.
type API struct {
	Router   *api.Router
	Store    *store.Store
	Keep     store.Keep
	Saver    *store.Saver
	League   *league.League // may be nil
	Live     *liveapi.API
	Gate     players.Gate
	Gauge    *overload.Gauge
	Panicked func(error)
	// Unstored, unless nil, is the one game of a viewer, which has no limits on reviews.
	Unstored *ShownGame

	reviews *reviewQueue
}

// Route adds the routes, and starts to review what they ask for.
func (s *API) Route(mux *http.ServeMux) {
	s.reviews = newReviewQueue(s.makeReview)
	for _, add := range []func(*api.Router){s.routeGames, s.routeImports, s.routeExports, s.routeTurns, s.routeReviews} {
		add(s.Router)
	}
	s.routeEngine(mux)
}

// ReviewsWaiting returns how many have yet to begin.
func (s *API) ReviewsWaiting() int { return s.reviews.waiting() }

// Close stops the reviews.
func (s *API) Close() { s.reviews.close() }

// Find reports true while the store is failing too, as a game's page then says so itself.
func (s *API) Find(ctx context.Context, id string) (store.Summary, bool) {
	info, problem := s.summaryOf(ctx, id)
	return info.Summary, problem == nil || problem.Status != http.StatusNotFound
}

// ShownGame is a game that can be watched: a stored one, or one that may still be running.
type ShownGame struct {
	ID        string
	Feed      *feed.Feed
	You       int
	Notes     []string
	Delivered atomic.Bool // somebody has been sent it to its end
}

// file returns the game so far.
func (g *ShownGame) file() *gamefile.File {
	game, _ := g.Feed.Now()
	return &gamefile.File{Record: game, You: g.You, Notes: g.Notes}
}

// findGame waits for a running game's first turns, but not for a queued game to begin.
func (s *API) findGame(ctx context.Context, id string) (*ShownGame, *huma.ErrorModel) {
	return s.findGameWithin(ctx, id, 3*time.Second)
}

// awaitGame is findGame for a watcher, who waits for as long as it takes.
func (s *API) awaitGame(ctx context.Context, id string) (*ShownGame, *huma.ErrorModel) {
	return s.findGameWithin(ctx, id, math.MaxInt64)
}

func (s *API) findGameWithin(ctx context.Context, id string, patience time.Duration) (*ShownGame, *huma.ErrorModel) {
	if game := s.Unstored; game != nil && game.ID == id {
		return game, nil
	}
	if s.League != nil {
		switch feed, err := s.League.Queue.Follow(ctx, id, patience); {
		case err == nil:
			return hold(ctx, &ShownGame{ID: id, Feed: feed, You: record.Nobody})
		case !errors.Is(err, queue.ErrNotPending):
			return nil, s.Router.Problem(ctx, id, err)
		}
	}
	var file *gamefile.File
	err := guard.CallerOf(ctx).Chore(ctx, func(ctx context.Context) (err error) {
		file, err = s.Store.Load(ctx, id)
		return err
	})
	if err != nil {
		return nil, s.Router.Problem(ctx, id, err)
	}
	feed := feed.New(file.Record)
	feed.Close(file.Result)
	return hold(ctx, &ShownGame{ID: id, Feed: feed, You: file.You, Notes: file.Notes})
}

// hold counts a game's memory against its caller for as long as the request lasts.
func hold(ctx context.Context, game *ShownGame) (*ShownGame, *huma.ErrorModel) {
	release, err := guard.CallerOf(ctx).Hold(guard.OpenGameKilobytes, game.file().Footprint()>>10)
	if err != nil {
		return nil, api.LimitProblem(err)
	}
	context.AfterFunc(ctx, release)
	return game, nil
}

// gameInfo is a game as the API describes it.
type gameInfo model.Pending

const running, finished = model.Running, "finished"

func (s *API) summaryOf(ctx context.Context, id string) (gameInfo, *huma.ErrorModel) {
	if shown := s.Unstored; shown != nil && shown.ID == id {
		game, complete := shown.Feed.Now()
		status := map[bool]string{false: running, true: finished}[complete]
		return gameInfo{Summary: store.Summarize(id, store.Imported, &game.Header, game.First().Turn, game.Last(), game.Result), Status: status}, nil
	}
	if s.League != nil {
		switch pending, err := s.League.Queue.Pending(ctx, id); {
		case err == nil:
			return gameInfo(pending), nil
		case !errors.Is(err, queue.ErrNotPending):
			return gameInfo{}, s.Router.Problem(ctx, id, err)
		}
	}
	summary, err := s.Store.Summary(ctx, id)
	if err != nil {
		return gameInfo{}, s.Router.Problem(ctx, id, err)
	}
	return gameInfo{Summary: summary, Status: finished}, nil
}
