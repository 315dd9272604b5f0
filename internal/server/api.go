package server

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

const (
	openAPIPath = "/api/v1/openapi.json"
	tokenScheme = "token"
)

// Huma offers this hook only as a global. Coil answers all bad input with 400.
func init() {
	newError := huma.NewError
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		if status == http.StatusUnprocessableEntity {
			status = http.StatusBadRequest
		}
		return newError(status, message, errs...)
	}
}

func (s *Server) routeAPI(mux *http.ServeMux) {
	config := huma.DefaultConfig("Coil", "1")
	// Huma's docs page loads from another host, and its hook adds $schema to bodies.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.OnAddOperation = append(config.OnAddOperation, func(_ *huma.OpenAPI, op *huma.Operation) {
		delete(op.Responses, "422")
	})
	api := humago.New(mux, config)
	api.OpenAPI().Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		tokenScheme: {Type: "http", Scheme: "bearer", Description: "The host's token, or the token of a bot's owner"},
	}
	describeTicTacToe(api.OpenAPI())
	s.routeHouse(api)
	s.routeRooms(api)
	s.routeGames(api)
	s.routeImports(api)
	s.routeExports(api)
	s.routeTurns(api)
	s.routeReviews(api)
	if s.league != nil {
		s.routeLeague(api)
	}

	mux.HandleFunc("GET "+openAPIPath, func(w http.ResponseWriter, r *http.Request) {
		// With the server named, an imported collection works as it is.
		description := *api.OpenAPI()
		description.Servers = []*huma.Server{{URL: originOf(r).String()}}
		w.Header().Set("Access-Control-Allow-Origin", "*")
		writeJSON(w, http.StatusOK, "application/json", &description)
	})
	mux.HandleFunc("GET /api/", func(w http.ResponseWriter, _ *http.Request) {
		writeProblem(w, newProblem(http.StatusNotFound, "there is no such route; "+openAPIPath+" lists them"))
	})
}

const snakePath = "/api/v1/snake"

// operation describes a route of the snake API. Its pattern is as in "GET /games".
func operation(id, pattern, summary string, errors ...int) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{OperationID: id, Summary: summary, Tags: []string{"Snake"}, Method: method, Path: snakePath + path, Errors: errors}
}

// output is an answer that is only a JSON body.
type output[T any] struct{ Body T }

// Request gives a handler the HTTP request. It is exported for Huma's reflection.
type Request struct{ http *http.Request }

// Resolve implements huma.Resolver.
func (r *Request) Resolve(ctx huma.Context) []error {
	r.http, _ = humago.Unwrap(ctx)
	return nil
}

func newProblem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
}

func writeProblem(w http.ResponseWriter, problem *huma.ErrorModel) {
	writeJSON(w, problem.Status, "application/problem+json", problem)
}

func writeJSON(w http.ResponseWriter, status int, contentType string, body any) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // people read these, and nosniff keeps browsers from running them
	_ = encoder.Encode(body)     // a client that has gone cannot be told
}

func writeText(w http.ResponseWriter, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write([]byte(text))
}
