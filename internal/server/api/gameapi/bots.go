package gameapi

import (
	"context"
	"net/http"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
)

// RouteBots serves the built-in bots as Battlesnakes.
func RouteBots(mux *http.ServeMux, gauge *overload.Gauge) error {
	for _, name := range bot.Names() {
		handler, err := players.Handler(name, gauge)
		if err != nil {
			return err
		}
		for _, route := range []string{"GET /bots/" + name, "GET /bots/" + name + "/", "POST /bots/" + name + "/"} {
			mux.Handle(route, withFewThoughts(handler))
		}
	}
	return nil
}

// withFewThoughts keeps strangers from having a bot think for long, or on many boards at once.
func withFewThoughts(bot http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := guard.CallerOf(r.Context())
		release, err := caller.Hold(guard.Thoughts, 1)
		if err != nil {
			api.WriteProblem(w, api.LimitProblem(err))
			return
		}
		defer release()
		if caller.Limited() {
			ctx, cancel := context.WithTimeout(r.Context(), longestThought)
			defer cancel()
			r = r.WithContext(ctx)
		}
		bot.ServeHTTP(w, r)
	})
}
