// Package match drives bots through one game or a series, with clocks.
//
// It gathers moves and hands on frames. It knows no rule, and prints nothing.
package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Bot is a built-in bot, or one behind a URL.
type Bot struct {
	record.Player
	local   bot.Bot
	pace    pace
	remote  *battlesnake.Client
	greeted bool // it has answered GET /, however oddly
}

func lookOf(info battlesnake.Info) battlesnake.Customizations {
	return battlesnake.Customizations{Color: clip(info.Color), Head: clip(info.Head), Tail: clip(info.Tail)}
}

// clip keeps one bot from making every other bot's requests huge.
func clip(text string) string { return fmt.Sprintf("%.64s", text) }

// IsURL tells a bot's address from the name of a built-in one.
func IsURL(argument string) bool {
	name, rest, _ := strings.Cut(argument, ":")
	hasOptions := !strings.ContainsAny(name, ".[") && name != "localhost" && !strings.ContainsAny(rest, "/?") && strings.ContainsFunc(rest, unicode.IsLetter)
	if hasOptions || slices.Contains(bot.Names(), name) {
		return false
	}
	return strings.ContainsAny(argument, ".:/") || argument == "localhost"
}

// Parse returns the bot that an argument names: a built-in one, or a URL, which is
// reached through the transport. It makes no request.
func Parse(argument string, transport http.RoundTripper) (*Bot, error) {
	if !IsURL(argument) {
		b, err := bot.Named(argument)
		if err != nil {
			return nil, fmt.Errorf("%w (a bot may also be a URL, such as localhost:8000)", err)
		}
		return BuiltIn(argument, b), nil
	}
	client, err := battlesnake.NewClient(argument, transport)
	if err != nil {
		return nil, err
	}
	// Other bots see the name, so it leaves out the query, which may be a secret.
	address, err := url.Parse(client.URL())
	if err != nil {
		return nil, err
	}
	return &Bot{remote: client, Player: record.Player{Name: address.Host + strings.TrimSuffix(address.Path, "/")}}, nil
}

// URL returns "" for a built-in bot.
func (b *Bot) URL() string {
	if b.remote == nil {
		return ""
	}
	return b.remote.URL()
}

// Ask returns a seat's move, or Forward along with a fault. It returns at once, with
// neither, when ctx is cancelled.
func (b *Bot) Ask(ctx context.Context, h *record.Header, f record.Frame, seat int) (snake.Move, record.Seat) {
	if b.remote == nil {
		return b.askBuiltIn(ctx, h, f, seat)
	}
	var answer battlesnake.Answer
	var about record.Seat
	err := outlastShortage(ctx, func(ctx context.Context) (err error) {
		var timing *outbound.Timing
		if overload.Metered(ctx) {
			ctx, timing = outbound.Timed(ctx)
		}
		began := time.Now()
		answer, err = b.remote.Move(ctx, h.Request(f, seat))
		about = record.Seat{Latency: min(timing.Or(time.Since(began)), h.Timeout), Shout: answer.Shout}
		return err
	})
	about.Fault, _ = errors.AsType[*battlesnake.Fault](err)
	move, _ := battlesnake.ParseMove(answer.Move)
	return move, about
}

// shortageLimit is longer than Linux keeps a closed connection's port.
const shortageLimit = 70 * time.Second

// outlastShortage tries again while this computer cannot connect. The bot has then been sent nothing.
func outlastShortage(ctx context.Context, try func(context.Context) error) error {
	err := try(ctx)
	for waited := time.Duration(0); outbound.IsShortage(err) && waited < shortageLimit && pause(ctx, retryInterval) == nil; waited += retryInterval {
		err = try(ctx)
	}
	return err
}

// Start tells the bot that a game begins. The API ignores its answer.
func (b *Bot) Start(ctx context.Context, h *record.Header, f record.Frame, seat int) {
	if b.remote != nil {
		_ = outlastShortage(ctx, func(ctx context.Context) error { return b.remote.Start(ctx, h.Request(f, seat)) })
	}
}

// farewellLimit bounds the wait for /end when the game was interrupted.
const farewellLimit = time.Second

// End tells the bot that a game is over, even if ctx has ended, so that the bot can
// free what it holds for it.
func (b *Bot) End(ctx context.Context, h *record.Header, f record.Frame, seat int) {
	if b.remote == nil {
		return
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), farewellLimit)
		defer cancel()
	}
	_ = outlastShortage(ctx, func(ctx context.Context) error { return b.remote.End(ctx, h.Request(f, seat)) })
}

// AskOnce asks about a saved position, as a game of one turn: many bots answer only
// in a game that they were told has started. The move is absolute. A timeout of 0
// keeps the header's.
func (b *Bot) AskOnce(ctx context.Context, h record.Header, f record.Frame, seat int, timeout time.Duration) (snake.Move, record.Seat) {
	h.ID, h.Timeout = cmp.Or(h.ID, uuid.NewString()), cmp.Or(timeout, h.Timeout)
	b.Start(ctx, &h, f, seat)
	defer b.End(ctx, &h, f, seat)
	move, answer := b.Ask(ctx, &h, f, seat)
	heading, _ := f.Board.Snakes[seat].Heading()
	return move.From(heading), answer
}
