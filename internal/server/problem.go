package server

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// An error is small, whatever caused it.
const maxCauses, maxProblemText, maxEchoedValue = 5, 1000, 200

// Huma offers this hook only as a global. Coil answers all bad input with 400.
func init() {
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		if status == http.StatusUnprocessableEntity {
			status = http.StatusBadRequest
		}
		problem := newProblem(status, message)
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

func newProblem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: shorten(detail)}
}

func writeProblem(w http.ResponseWriter, problem *huma.ErrorModel) {
	writeJSON(w, problem.Status, "application/problem+json", problem)
}
