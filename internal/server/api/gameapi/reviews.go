package gameapi

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/expert/review"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/store"
)

const reviewTimeout = 3 * time.Minute

// A review's memory grows with its turns times its snakes, and its time with the board. Every game that is played here fits.
const maxReviewedSide, maxReviewedSnakes, maxReviewedTurns = 64, 16, 50_000

var errTooLargeToReview = fmt.Errorf(`this server reviews games of up to %d cells a side, %d snakes and %d turns; download this one, and run "coil review" on it`,
	maxReviewedSide, maxReviewedSnakes, maxReviewedTurns)

func (s *API) routeReviews(routes *api.Router) {
	huma.Register(routes, api.Operation("getReview", "GET /games/{id}/review", "Read a game's review, or how far it has got", http.StatusNotFound), s.getReview)
	huma.Register(routes, api.Operation("startReview", "POST /games/{id}/review", "Queue a game for review, unless it has one",
		http.StatusNotFound, http.StatusConflict, http.StatusServiceUnavailable), s.startReview)
}

func (s *API) getReview(ctx context.Context, in *api.GameInput) (*api.Output[reviewState], error) {
	if _, problem := s.summaryOf(ctx, in.ID); problem != nil {
		return nil, problem
	}
	state := s.reviews.look(in.ID)
	if state.Status != reviewNone {
		return &api.Output[reviewState]{Body: state}, nil
	}
	switch packed, err := s.Store.Review(ctx, in.ID, review.Version); {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return nil, s.Router.Problem(ctx, in.ID, err)
	default:
		// One that cannot be read is made again.
		if text, err := gzip.NewReader(bytes.NewReader(packed)); err == nil && json.NewDecoder(text).Decode(&state.Review) == nil {
			state.Status, state.Progress = reviewDone, 1
		}
	}
	return &api.Output[reviewState]{Body: state}, nil
}

func (s *API) startReview(ctx context.Context, in *api.GameInput) (*api.Output[reviewState], error) {
	if info, _ := s.summaryOf(ctx, in.ID); info.Status == model.Failed {
		return nil, huma.Error409Conflict("the game could not be played")
	} else if info.Status == running || info.Status == model.Queued {
		return nil, huma.Error409Conflict("the game is still " + info.Status)
	}
	out, err := s.getReview(ctx, in)
	if err != nil || out.Body.Status != reviewNone && out.Body.Status != reviewFailed {
		return out, err
	}
	caller := guard.CallerOf(ctx)
	if err := caller.Take(guard.BotCalls, 1); err != nil {
		return nil, api.LimitProblem(err)
	}
	release, err := caller.Hold(guard.Reviews, 1)
	if err != nil {
		return nil, api.LimitProblem(err)
	}
	s.reviews.add(in.ID, caller.Address(), release)
	return &api.Output[reviewState]{Body: s.reviews.look(in.ID)}, nil
}

// makeReview returns errors that are fit for visitors.
func (s *API) makeReview(ctx context.Context, id string, progress func(float64)) (result *review.Review, err error) {
	if bug := panics.Run(func() { result, err = s.runReview(ctx, id, progress) }); bug != nil {
		s.Panicked(bug)
		return nil, errors.New("a bug in Coil ended the review; the host's log has the details")
	}
	return result, err
}

func (s *API) runReview(ctx context.Context, id string, progress func(float64)) (*review.Review, error) {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	game, problem := s.findGame(ctx, id)
	if problem != nil {
		return nil, problem
	}
	file := game.file()
	if first := file.First(); s.Unstored == nil &&
		(max(first.Board.Width, first.Board.Height) > maxReviewedSide || len(first.Seats) > maxReviewedSnakes || file.Last().Turn-first.Turn > maxReviewedTurns) {
		return nil, errTooLargeToReview
	}
	result, err := review.Run(ctx, file.Record, review.Options{Scheduler: s.Gauge, Progress: progress})
	if err != nil {
		return nil, errors.New(`the review took too long for the server; download the game, and run "coil review" on it`)
	}
	text, err := json.Marshal(result)
	if err == nil {
		err = s.Store.SaveReview(ctx, id, review.Version, coilfile.Pack(text))
	}
	if err != nil {
		s.Router.Log.Error("a review could not be saved", "game", id, "error", err)
	}
	return result, nil
}
