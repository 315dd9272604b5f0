package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/store"
)

// An error is small, whatever caused it.
const maxCauses, maxProblemText, maxEchoedValue = 5, 1000, 200

// Huma offers this hook only as a global. Coil answers all bad input with 400.
func init() {
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		if status == http.StatusUnprocessableEntity {
			status = http.StatusBadRequest
		}
		problem := NewProblem(status, message)
		for _, err := range errs[:min(len(errs), maxCauses)] {
			if err != nil {
				problem.Errors = append(problem.Errors, causeOf(err))
			}
		}
		if more := len(errs) - maxCauses; more > 0 {
			problem.Detail += fmt.Sprintf("; %d more causes are left out", more)
		}
		return problem
	}
}

func causeOf(err error) *huma.ErrorDetail {
	detailer, ok := err.(huma.ErrorDetailer)
	if !ok {
		return &huma.ErrorDetail{Message: shorten(err.Error())}
	}
	cause := *detailer.ErrorDetail()
	cause.Message, cause.Location = shorten(cause.Message), shorten(cause.Location)
	if len(fmt.Sprint(cause.Value)) > maxEchoedValue {
		cause.Value = nil
	}
	return &cause
}

func shorten(text string) string {
	return strings.ToValidUTF8(fmt.Sprintf("%.*s", maxProblemText, text), "?")
}

// NewProblem cuts a long detail short.
func NewProblem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: shorten(detail)}
}

// WriteProblem answers with an error, without Huma.
func WriteProblem(w http.ResponseWriter, problem *huma.ErrorModel) {
	WriteJSON(w, problem.Status, "application/problem+json", problem)
}

// Problem words any error for a visitor. One of the store is logged, and told only by its kind.
// id is that of the game that was asked for, if any.
func (r *Router) Problem(ctx context.Context, id string, err error) *huma.ErrorModel {
	if problem, ok := errors.AsType[*huma.ErrorModel](err); ok {
		return problem
	}
	if refusal, ok := errors.AsType[*model.Refusal](err); ok {
		return refusalProblem(ctx, refusal)
	}
	if errors.Is(err, store.ErrNotFound) {
		return NewProblem(http.StatusNotFound, fmt.Sprintf("there is no game %.64q", id))
	}
	if errors.Is(err, store.ErrTooLarge) {
		return NewProblem(http.StatusRequestEntityTooLarge, err.Error())
	}
	if guard.StatusOf(err) != 0 {
		return LimitProblem(err)
	}
	if ctx.Err() == nil {
		r.Log.Error("the database failed", "game", id, "error", err)
	}
	if err = store.ForPlayers(err); errors.Is(err, store.ErrDiskFull) {
		return NewProblem(http.StatusInsufficientStorage, err.Error())
	}
	return NewProblem(http.StatusServiceUnavailable, err.Error())
}

var refusalStatus = map[model.RefusalKind]int{
	model.Invalid: http.StatusBadRequest, model.Forbidden: http.StatusForbidden, model.NotFound: http.StatusNotFound,
	model.Conflict: http.StatusConflict, model.Busy: http.StatusServiceUnavailable, model.TooMany: http.StatusTooManyRequests,
}

func refusalProblem(ctx context.Context, refusal *model.Refusal) *huma.ErrorModel {
	switch refusal.Kind {
	case model.Busy:
		guard.CallerOf(ctx).NoteFull("queued games")
	case model.TooMany:
		guard.CallerOf(ctx).NoteShareUsed("places in the league")
	}
	return NewProblem(refusalStatus[refusal.Kind], refusal.Message)
}

// LimitProblem words an error of the guard.
func LimitProblem(err error) *huma.ErrorModel { return NewProblem(guard.StatusOf(err), err.Error()) }
