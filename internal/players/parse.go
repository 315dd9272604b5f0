// Package players turns what a user names into something that answers moves, and keeps guests
// to the ones that they may use. It plays no game.
package players

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/match"
)

// IsURL tells a bot's address from the name of a built-in one.
func IsURL(argument string) bool {
	name, rest, _ := strings.Cut(argument, ":")
	hasOptions := !strings.ContainsAny(name, ".[") && name != "localhost" && !strings.ContainsAny(rest, "/?") && strings.ContainsFunc(rest, unicode.IsLetter)
	if hasOptions || slices.Contains(bot.Names(), name) {
		return false
	}
	return strings.ContainsAny(argument, ".:/") || argument == "localhost"
}

// Options say how players are reached and timed. The zero value will do.
type Options struct {
	Transport http.RoundTripper
	// Gauge, unless nil, has the live ticks that built-in bots give way to.
	Gauge *overload.Gauge
	// Meter, unless nil, keeps this process's stalls from counting against a player. Such a
	// player sits in one game at a time.
	Meter *overload.Meter
}

// Parse returns the player that an argument names: a built-in bot, or a URL. It makes no request.
func Parse(argument string, options Options) (*Entrant, error) {
	if IsURL(argument) {
		return parseURL(argument, options)
	}
	b, err := named(argument, options.Gauge)
	if err != nil {
		return nil, fmt.Errorf("%w (a bot may also be a URL, such as localhost:8000)", err)
	}
	p := match.Local(argument, b)
	if options.Meter != nil {
		p = neverLate{p}
	}
	e := Enter(p)
	e.dress(builtInInfo(argument))
	return e, nil
}

func parseURL(address string, options Options) (*Entrant, error) {
	var stopwatch *outbound.Stopwatch
	if lean, ok := options.Transport.(*outbound.Lean); ok && options.Meter != nil {
		stopwatch = lean.Stopwatch()
		options.Transport = stopwatch
	}
	client, err := battlesnake.NewClient(address, options.Transport)
	if err != nil {
		return nil, err
	}
	if stopwatch == nil {
		return Enter(match.Remote(client)), nil
	}
	client.WithTimeout = options.Meter.WithTimeout
	e := Enter(stopwatched{match.Remote(client), stopwatch})
	e.withTimeout = options.Meter.WithTimeout
	return e, nil
}

// named is [bot.Named] for a bot that gives way to a gauge, which may be nil, and is ready for its first move.
func named(name string, gauge *overload.Gauge) (bot.Bot, error) {
	b, err := bot.Named(name)
	if expert, ok := b.(bot.Expert); ok {
		search.Trained()
		expert.Scheduler = gauge
		return expert, nil
	}
	return b, err
}

// builtInInfo is what a built-in bot says of itself.
func builtInInfo(name string) battlesnake.Info {
	name, _, _ = strings.Cut(name, ":")
	colors := map[string]string{"random": "#a8a29e", "simple": "#0ea5e9", "expert": "#e11d48"}
	return battlesnake.Info{Author: "coil", Color: colors[name], Head: "default", Tail: "default"}
}

// Handler serves a built-in bot as a Battlesnake. The gauge may be nil.
func Handler(name string, gauge *overload.Gauge) (http.Handler, error) {
	b, err := named(name, gauge)
	return battlesnake.Handler(b, builtInInfo(name)), err
}

// StandIns are for a game that is only set out, and never played.
func StandIns(seats int) []match.Player {
	simple, _ := Parse("simple", Options{})
	return slices.Repeat([]match.Player{simple.Seated()}, seats)
}

// Thinks reports whether the player that an argument names would keep one of our processors busy.
func Thinks(argument string) bool {
	if IsURL(argument) {
		return false
	}
	b, err := bot.Named(argument)
	return err == nil && match.Local("", b).Profile().Pace == match.Thinking
}
