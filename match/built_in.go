package match

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// pace is what ends a built-in bot's thinking.
type pace int

const (
	atOnce pace = iota
	byNodes
	byOwnClock
	byTimeout // the game's
)

// BuiltIn wraps a bot that runs in this process.
func BuiltIn(name string, b bot.Bot) *Bot {
	Prepare(b)
	info := BuiltInInfo(name)
	return &Bot{local: b, pace: paceOf(b), Player: record.Player{Name: name, Author: info.Author, Look: lookOf(info)}}
}

// Prepare loads what a bot needs, so that its first move does not pay for that.
func Prepare(b bot.Bot) {
	if paceOf(b) != atOnce {
		search.Trained()
	}
}

func paceOf(b bot.Bot) pace {
	switch expert, ok := b.(bot.Expert); {
	case !ok:
		return atOnce
	case expert.Time > 0:
		return byOwnClock
	case expert.Nodes > 0:
		return byNodes
	}
	return byTimeout
}

// BuiltInInfo is what a built-in bot says of itself.
func BuiltInInfo(name string) battlesnake.Info {
	name, _, _ = strings.Cut(name, ":")
	colors := map[string]string{"random": "#a8a29e", "simple": "#0ea5e9", "expert": "#e11d48"}
	return battlesnake.Info{Author: "coil", Color: colors[name], Head: "default", Tail: "default"}
}

// TakesTime reports whether the bot thinks by a clock, or may: one behind a URL does.
func (b *Bot) TakesTime() bool { return b.remote != nil || b.Thinks() }

// Thinks reports whether the bot keeps one of this process's processors busy by a clock.
func (b *Bot) Thinks() bool { return b.pace == byOwnClock || b.pace == byTimeout }

// askBuiltIn holds a bot to the timeout only if it has no limit of its own. It stops in good
// time, so it is late only by a stall, which a meter forgives.
func (b *Bot) askBuiltIn(ctx context.Context, h *record.Header, f record.Frame, seat int) (snake.Move, record.Seat) {
	began := time.Now()
	if b.pace == byTimeout {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, began.Add(h.Timeout*4/5))
		defer cancel()
	}
	move := b.local.Move(ctx, bot.Position{
		Board: f.Board, Ruleset: h.Ruleset, Turn: f.Turn, Seat: seat, Seed: h.Seed,
		Map: h.Map, ShrinkEveryNTurns: h.Settings.ShrinkEveryNTurns,
	})
	took := time.Since(began)
	if b.pace == byTimeout && took > h.Timeout && !overload.Metered(ctx) {
		fault := &battlesnake.Fault{Kind: battlesnake.Timeout, Message: fmt.Sprintf("timed out; expected a move within %d ms", h.Timeout.Milliseconds())}
		return snake.Forward, record.Seat{Latency: h.Timeout, Fault: fault}
	}
	return move, record.Seat{Latency: took}
}
