package battlesnake

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/formats/jsonsize"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// A request may take this much as text, and then as lists.
const maxRequestBytes, maxRequestMemory = 8 << 20, 16 << 20

// Handler serves a bot as a Battlesnake, under any path. The bot's context ends
// after four fifths of the game's timeout, less what the network has been taking by
// the latencies that requests tell. On turn 0 it gets half of that. The API has no
// seed, so the bot's is made from the position.
func Handler(b bot.Bot, info Info) http.Handler {
	move := func(ctx context.Context, _ Request, p bot.Position) (snake.Move, string) { return b.Move(ctx, p), "" }
	return Callbacks{Move: move}.Handler(info)
}

// Callbacks are a bot that hears the whole of the API. They may be called for many games at once.
type Callbacks struct {
	// Start and End may be nil.
	Start, End func(ctx context.Context, r Request)
	// Move is given the request and its position. The shout may be empty.
	Move func(ctx context.Context, r Request, p bot.Position) (move snake.Move, shout string)
}

// Handler is as the function [Handler].
func (c Callbacks) Handler(info Info) http.Handler {
	info.APIVersion = "1"
	lags := newLags()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := path.Base(r.URL.Path)
		isPost := route == "start" || route == "move" || route == "end"
		switch {
		case !isPost && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			reply(w, http.StatusOK, info)
		case !isPost:
			refuse(w, http.StatusNotFound, errors.New("a Battlesnake has GET /, and POST /start, /move and /end"))
		case r.Method != http.MethodPost:
			w.Header().Set("Allow", http.MethodPost)
			refuse(w, http.StatusMethodNotAllowed, fmt.Errorf("/%s takes POST", route))
		default:
			c.servePost(w, r, lags, route)
		}
	})
}

func (c Callbacks) servePost(w http.ResponseWriter, r *http.Request, lags *lags, route string) {
	arrived := time.Now()
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Errorf("the body is over the limit of %d MB", maxRequestBytes>>20))
		return
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		refuse(w, http.StatusRequestTimeout, errors.New("the body did not arrive in time"))
		return
	}
	notify := map[string]func(context.Context, Request){"start": c.Start, "end": c.End}[route]
	if route != "move" && notify == nil {
		reply(w, http.StatusOK, struct{}{})
		return
	}
	var request Request
	request.Game.Ruleset.Settings.HazardDamagePerTurn = rules.Standard().HazardDamage
	request.Game.Ruleset.Settings.Royale.ShrinkEveryNTurns = maps.DefaultSettings(rules.Standard()).ShrinkEveryNTurns
	if err = cmp.Or(err, jsonsize.Unmarshal(body, &request, jsonsize.Limit(body, maxRequestMemory))); err != nil {
		refuse(w, http.StatusBadRequest, fmt.Errorf("the body is not a %s request: %.200w", route, err))
		return
	}
	if notify != nil {
		notify(r.Context(), request)
		reply(w, http.StatusOK, struct{}{})
		return
	}
	seen, err := request.Position()
	if err != nil {
		refuse(w, http.StatusBadRequest, err)
		return
	}
	allowed, took := lags.allow(&request)
	ctx, cancel := context.WithDeadline(r.Context(), arrived.Add(allowed))
	defer cancel()
	move, shout := c.Move(ctx, request, seen)
	took(time.Since(arrived))
	heading, _ := seen.Board.Snakes[seen.Seat].Heading()
	reply(w, http.StatusOK, Answer{Move: MoveName(move.From(heading)), Shout: shout})
}

func refuse(w http.ResponseWriter, status int, err error) {
	reply(w, status, map[string]string{"error": err.Error()})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // an engine that has gone cannot be told
}
