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
	"slices"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/internal/formats/jsonsize"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// A request may take this much as text, and then as lists.
const maxRequestBytes, maxRequestMemory = 8 << 20, 16 << 20

// maxSnakes bounds a bot's work, which may grow with the square of their number.
const maxSnakes = 1024

// Handler serves a bot as a Battlesnake, under any path. The bot's context ends
// after four fifths of the game's timeout, less what the network has been taking by
// the latencies that requests tell. On turn 0 it gets half of that. The API has no
// seed, so the bot's is made from the position.
func Handler(b bot.Bot, info Info) http.Handler {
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
			servePost(w, r, b, lags, route)
		}
	})
}

func servePost(w http.ResponseWriter, r *http.Request, b bot.Bot, lags *lags, route string) {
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
	if route != "move" {
		reply(w, http.StatusOK, struct{}{})
		return
	}
	var request Request
	request.Game.Ruleset.Settings.HazardDamagePerTurn = rules.Standard().HazardDamage
	request.Game.Ruleset.Settings.Royale.ShrinkEveryNTurns = maps.DefaultSettings(rules.Standard()).ShrinkEveryNTurns
	if err = cmp.Or(err, jsonsize.Unmarshal(body, &request, jsonsize.Limit(body, maxRequestMemory))); err != nil {
		refuse(w, http.StatusBadRequest, fmt.Errorf("the body is not a move request: %.200w", err))
		return
	}
	seen, err := request.position()
	if err != nil {
		refuse(w, http.StatusBadRequest, err)
		return
	}
	allowed, took := lags.allow(&request)
	ctx, cancel := context.WithDeadline(r.Context(), arrived.Add(allowed))
	defer cancel()
	move := b.Move(ctx, seen)
	took(time.Since(arrived))
	heading, _ := seen.Board.Snakes[seen.Seat].Heading()
	reply(w, http.StatusOK, Answer{Move: MoveName(move.From(heading))})
}

func (r *Request) position() (bot.Position, error) {
	width, height := r.Board.Width, r.Board.Height
	if width == 0 && height == 0 {
		return bot.Position{}, errors.New(`the request has no "board" with a width and a height`)
	}
	if min(width, height) < 1 || max(width, height) > rules.MaxSide {
		return bot.Position{}, fmt.Errorf("the board is %d×%d, but each side must be from 1 to %d", width, height, rules.MaxSide)
	}
	if len(r.Board.Snakes) > maxSnakes {
		return bot.Position{}, fmt.Errorf("the board has %d snakes, over the limit of %d", len(r.Board.Snakes), maxSnakes)
	}
	ruleset, err := position.RulesetFromAPI(r.Game.Ruleset.Name, r.Game.Ruleset.Version)
	if err != nil {
		ruleset = rules.Standard() // a move by the nearest rules is better than none
	}
	ruleset.HazardDamage = r.Game.Ruleset.Settings.HazardDamagePerTurn

	b := rules.Board{Width: width, Height: height}
	offBoard := func(p snake.Point) bool { return !b.Contains(p) }
	b.Food = slices.DeleteFunc(Cells(r.Board.Food, height), offBoard)
	b.Hazards = slices.DeleteFunc(Cells(r.Board.Hazards, height), offBoard)
	snakes := r.Board.Snakes
	seat := slices.IndexFunc(snakes, func(s Snake) bool { return s.ID == r.You.ID })
	if seat < 0 {
		seat, snakes = len(snakes), append(snakes, r.You)
	}
	for _, s := range snakes {
		if len(s.Body) == 0 {
			return bot.Position{}, fmt.Errorf("snake %.60q has no body", s.ID)
		}
		converted := snake.Snake{ID: s.ID, Health: s.Health, Body: Cells(s.Body, height)}
		if slices.ContainsFunc(converted.Body, offBoard) {
			converted.State.Cause = snake.OutOfBounds
		}
		b.Snakes = append(b.Snakes, converted)
	}
	if err := position.CheckSize(b); err != nil {
		return bot.Position{}, err
	}
	// Whoever is asked is playing, whatever the request says of its health.
	you := b.Snakes[seat]
	position.MarkDead(b, seat)
	b.Snakes[seat] = you
	return bot.Position{
		Board: b, Ruleset: ruleset, Turn: r.Turn, Seat: seat, Seed: seedOf(b),
		Map: r.Game.Map, ShrinkEveryNTurns: r.Game.Ruleset.Settings.Royale.ShrinkEveryNTurns,
	}, nil
}

// seedOf leaves the IDs out, as they differ between games that are otherwise the same.
func seedOf(b rules.Board) (seed uint64) {
	mix := func(points []snake.Point) {
		for _, p := range points {
			seed = seed*1_000_003 + uint64(p.Y*b.Width+p.X)
		}
	}
	mix(b.Food)
	for _, s := range b.Snakes {
		mix(s.Body)
	}
	return seed
}

func refuse(w http.ResponseWriter, status int, err error) {
	reply(w, status, map[string]string{"error": err.Error()})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // an engine that has gone cannot be told
}
