package server

import (
	"context"
	"net/http"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/match"
)

// BotHandler serves a built-in bot as a Battlesnake.
func BotHandler(name string) (http.Handler, error) {
	b, err := bot.Named(name)
	if err != nil {
		return nil, err
	}
	match.Prepare(b)
	return battlesnake.Handler(b, match.BuiltInInfo(name)), nil
}

func routeBots(mux *http.ServeMux) error {
	for _, name := range bot.Names() {
		handler, err := BotHandler(name)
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
			writeProblem(w, limitProblem(err))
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
