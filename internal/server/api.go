package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/formats/jsonsize"
)

const (
	openAPIPath = "/api/v1/openapi.json"
	tokenScheme = "token"
)

func (s *Server) routeAPI(mux *http.ServeMux) {
	config := huma.DefaultConfig("Coil", "1")
	// Huma's docs page loads from another host, and its hook adds $schema to bodies.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: decodeBody}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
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

// maxBodyMemory is for the lists in a body: about 2,000 items, each of which may get an error of its own.
const maxBodyMemory = 128 << 10

// decodeBody is called twice for a body: into an any, to validate it, and then into its own type.
func decodeBody(text []byte, into any) error {
	// A position may be any file, and is bounded by the reader of those.
	var outline struct{ Position json.RawMessage }
	if _, validating := into.(*any); validating && json.Unmarshal(text, &outline) == nil && len(outline.Position) > 1<<10 {
		text = bytes.Replace(text, outline.Position, []byte(`""`), 1)
	}
	return jsonsize.Unmarshal(text, into, maxBodyMemory)
}

func writeJSON(w http.ResponseWriter, status int, contentType string, body any) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_ = newJSONEncoder(w).Encode(body) // a client that has gone cannot be told
}

func newJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // people read these, and nosniff keeps browsers from running them
	return encoder
}

func writeText(w http.ResponseWriter, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write([]byte(text))
}
