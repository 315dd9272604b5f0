// Package api is what the routes of the JSON API share: their description, their inputs and
// their errors. Each group of routes has a package below this one.
package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/server/visitor"
)

const (
	// OpenAPIPath serves the API's description.
	OpenAPIPath = "/api/v1/openapi.json"
	// TokenScheme names the bearer token in the description.
	TokenScheme = "token"
)

// Router adds routes to the API and its description.
type Router struct {
	huma.API
	Log       *slog.Logger
	origins   visitor.Origins
	lanOrigin string
}

// NewRouter serves the description too. Links for others start with the first of the origins, or else the LAN's.
func NewRouter(mux *http.ServeMux, log *slog.Logger, origins visitor.Origins, lanOrigin string) *Router {
	config := huma.DefaultConfig("Coil", "1")
	// Huma's docs page loads from another host, and its hook adds $schema to bodies.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: decodeBody}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.OnAddOperation = append(config.OnAddOperation, func(_ *huma.OpenAPI, op *huma.Operation) {
		delete(op.Responses, "422")
	})
	routes := &Router{humago.New(mux, config), log, origins, lanOrigin}
	routes.OpenAPI().Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		TokenScheme: {Type: "http", Scheme: "bearer", Description: "The host's token, or the token of a bot's owner"},
	}
	mux.HandleFunc("GET "+OpenAPIPath, func(w http.ResponseWriter, r *http.Request) {
		// With the server named, an imported collection works as it is.
		description := *routes.OpenAPI()
		description.Servers = []*huma.Server{{URL: OriginOf(r).String()}}
		w.Header().Set("Access-Control-Allow-Origin", "*")
		WriteJSON(w, http.StatusOK, "application/json", &description)
	})
	mux.HandleFunc("GET /api/", func(w http.ResponseWriter, _ *http.Request) {
		WriteProblem(w, NewProblem(http.StatusNotFound, "there is no such route; "+OpenAPIPath+" lists them"))
	})
	return routes
}

// Respond adds a route that answers with JSON.
func Respond[I, O any](routes *Router, op huma.Operation, handle func(context.Context, *I) (O, error)) {
	huma.Register(routes, op, func(ctx context.Context, in *I) (*Output[O], error) {
		body, err := handle(ctx, in)
		if err != nil {
			return nil, routes.Problem(ctx, "", err)
		}
		return &Output[O]{body}, nil
	})
}

// Obey adds a route that answers with nothing.
func Obey[I any](routes *Router, op huma.Operation, handle func(context.Context, *I) error) {
	huma.Register(routes, op, func(ctx context.Context, in *I) (*struct{}, error) {
		if err := handle(ctx, in); err != nil {
			return nil, routes.Problem(ctx, "", err)
		}
		return nil, nil
	})
}
