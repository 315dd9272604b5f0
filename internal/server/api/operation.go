package api

import (
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
)

// Costing makes each call of an operation use up one of a rate.
func Costing(rate guard.Rate, op huma.Operation) huma.Operation {
	return limited(op, func(ctx huma.Context, next func(huma.Context)) error {
		err := guard.CallerOf(ctx.Context()).Take(rate, 1)
		if err == nil {
			next(ctx)
		}
		return err
	})
}

// Guessing counts an operation's 403 as a wrong code.
func Guessing(op huma.Operation) huma.Operation {
	return limited(op, func(ctx huma.Context, next func(huma.Context)) error {
		return guard.CallerOf(ctx.Context()).Guess(func() bool {
			next(ctx)
			return ctx.Status() != http.StatusForbidden
		})
	})
}

func limited(op huma.Operation, through func(huma.Context, func(huma.Context)) error) huma.Operation {
	op.Errors = append(op.Errors, http.StatusTooManyRequests)
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		if err := through(ctx, next); err != nil {
			_, w := humago.Unwrap(ctx)
			WriteProblem(w, LimitProblem(err))
		}
	})
	return op
}

// SnakePath starts every route of the snake API.
const SnakePath = "/api/v1/snake"

// Operation describes a route of the snake API. Its pattern is as in "GET /games".
func Operation(id, pattern, summary string, errors ...int) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{OperationID: id, Summary: summary, Tags: []string{"Snake"}, Method: method, Path: SnakePath + path, Errors: errors}
}

// HostOperation is [Operation] for a route that refuses anyone but the host.
func HostOperation(id, pattern, summary string, errors ...int) huma.Operation {
	op := Operation(id, pattern, summary+" (host)", append(errors, http.StatusBadRequest, http.StatusForbidden)...)
	op.Tags, op.Security = []string{"Host"}, []map[string][]string{{TokenScheme: {}}}
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if r, w := humago.Unwrap(ctx); identity.IsHost(r) {
			next(ctx)
		} else {
			WriteProblem(w, NewProblem(http.StatusForbidden, "only the host may do that; open the link that Coil printed at its start"))
		}
	}}
	return op
}

// Creating makes an operation answer with 201.
func Creating(op huma.Operation) huma.Operation {
	op.DefaultStatus = http.StatusCreated
	return op
}

// Answering describes the answer of a route that streams.
func Answering(op huma.Operation, contentTypes ...string) huma.Operation {
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{}}}
	for _, contentType := range contentTypes {
		op.Responses["200"].Content[contentType] = &huma.MediaType{}
	}
	return op
}
