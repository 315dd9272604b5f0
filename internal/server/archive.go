package server

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/formats/feed"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/record"
)

// shownGame is a game that can be watched: a stored one, or one that may still be running.
type shownGame struct {
	id        string
	feed      *feed.Feed
	you       int
	notes     []string
	delivered atomic.Bool // somebody has been sent it to its end
}

// file returns the game so far.
func (g *shownGame) file() *gamefile.File {
	game, _ := g.feed.Now()
	return &gamefile.File{Record: game, You: g.you, Notes: g.notes}
}

func watchPath(id string) string { return "/watch/" + id }

func (s *Server) keepRound(round room.Finished, done func(error)) error {
	game := &store.Game{Lines: round.Lines, Guests: round.Guests, Seats: round.Seats}
	game.Summary = store.Summarize(round.Header.ID, store.Round, round.Header, round.FirstTurn, round.Last, round.Result)
	if round.Table != "" {
		game.Kind, game.Points = store.Solo, round.Points
	}
	if round.Points > 0 {
		game.Score = &store.Score{Settings: round.Table, Guest: round.Guests[0], Name: round.Header.Players[0].Name, Points: round.Points}
	}
	return s.clerk.Save(game, done)
}

// findGame waits for a running game's first turns, but not for a queued game to begin.
func (s *Server) findGame(ctx context.Context, id string) (*shownGame, *huma.ErrorModel) {
	return s.findGameWithin(ctx, id, 3*time.Second)
}

// awaitGame is findGame for a watcher, who waits for as long as it takes.
func (s *Server) awaitGame(ctx context.Context, id string) (*shownGame, *huma.ErrorModel) {
	return s.findGameWithin(ctx, id, math.MaxInt64)
}

func (s *Server) findGameWithin(ctx context.Context, id string, patience time.Duration) (*shownGame, *huma.ErrorModel) {
	if game := s.config.unstored; game != nil && game.id == id {
		return game, nil
	}
	if s.league != nil {
		switch feed, err := s.league.Queue.Follow(ctx, id, patience); {
		case err == nil:
			return hold(ctx, &shownGame{id: id, feed: feed, you: record.Nobody})
		case !errors.Is(err, queue.ErrNotPending):
			return nil, s.leagueProblem(ctx, id, err)
		}
	}
	var file *gamefile.File
	err := guard.CallerOf(ctx).Chore(ctx, func(ctx context.Context) (err error) {
		file, err = s.store.Load(ctx, id)
		return err
	})
	if err != nil {
		return nil, s.storeProblem(ctx, id, err)
	}
	feed := feed.New(file.Record)
	feed.Close(file.Result)
	return hold(ctx, &shownGame{id: id, feed: feed, you: file.You, notes: file.Notes})
}

// hold counts a game's memory against its caller for as long as the request lasts.
func hold(ctx context.Context, game *shownGame) (*shownGame, *huma.ErrorModel) {
	release, err := guard.CallerOf(ctx).Hold(guard.OpenGameKilobytes, game.file().Footprint()>>10)
	if err != nil {
		return nil, limitProblem(err)
	}
	context.AfterFunc(ctx, release)
	return game, nil
}

// gameInfo is a game as the API describes it.
type gameInfo model.Pending

const running, finished = model.Running, "finished"

func (s *Server) summaryOf(ctx context.Context, id string) (gameInfo, *huma.ErrorModel) {
	if shown := s.config.unstored; shown != nil && shown.id == id {
		game, complete := shown.feed.Now()
		status := map[bool]string{false: running, true: finished}[complete]
		return gameInfo{Summary: store.Summarize(id, store.Imported, &game.Header, game.First().Turn, game.Last(), game.Result), Status: status}, nil
	}
	if s.league != nil {
		switch pending, err := s.league.Queue.Pending(ctx, id); {
		case err == nil:
			return gameInfo(pending), nil
		case !errors.Is(err, queue.ErrNotPending):
			return gameInfo{}, s.storeProblem(ctx, id, err)
		}
	}
	summary, err := s.store.Summary(ctx, id)
	if err != nil {
		return gameInfo{}, s.storeProblem(ctx, id, err)
	}
	return gameInfo{Summary: summary, Status: finished}, nil
}

// storeProblem logs an error of the store, and tells the visitor only what kind it was.
func (s *Server) storeProblem(ctx context.Context, id string, err error) *huma.ErrorModel {
	if errors.Is(err, store.ErrNotFound) {
		return newProblem(http.StatusNotFound, fmt.Sprintf("there is no game %.64q", id))
	}
	if errors.Is(err, store.ErrTooLarge) {
		return newProblem(http.StatusRequestEntityTooLarge, err.Error())
	}
	if guard.StatusOf(err) != 0 {
		return limitProblem(err)
	}
	if ctx.Err() == nil {
		s.config.Log.Error("the database failed", "game", id, "error", err)
	}
	if err = store.ForPlayers(err); errors.Is(err, store.ErrDiskFull) {
		return newProblem(http.StatusInsufficientStorage, err.Error())
	}
	return newProblem(http.StatusServiceUnavailable, err.Error())
}
