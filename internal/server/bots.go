package server

import (
	"net/http"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/match"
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
			mux.Handle(route, handler)
		}
	}
	return nil
}
