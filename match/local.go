package match

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Local returns a player for a bot in this program. The bot's context ends after four fifths of
// the game's timeout, and a move that comes after the timeout is a fault. So is a panic. An expert
// with a limit of its own keeps to that instead.
func Local(name string, b bot.Bot) Player {
	l := &local{bot: b, profile: Profile{Player: record.Player{Name: name}, Pace: Thinking}, timed: true, foreign: true}
	switch b := b.(type) {
	case bot.Random, bot.Simple:
		l.profile.Pace, l.timed, l.foreign = Instant, false, false
	case bot.Expert:
		l.foreign = false
		search.Trained() // so that its first move does not pay for loading
		if l.timed = b.Time == 0 && b.Nodes == 0; b.Time == 0 && b.Nodes > 0 {
			l.profile.Pace = Instant
		}
	}
	return l
}

type local struct {
	bot     bot.Bot
	profile Profile
	timed   bool // by the game's timeout
	foreign bool // not built in, so it may hang or panic
}

func (l *local) Profile() Profile                                { return l.profile }
func (l *local) Greet(context.Context) (battlesnake.Info, error) { return battlesnake.Info{}, nil }
func (l *local) Start(context.Context, Turn)                     {}
func (l *local) End(context.Context, Turn)                       {}

func (l *local) Move(ctx context.Context, t Turn) (snake.Move, record.Seat) {
	began, timeout := time.Now(), t.Header.Timeout
	thinking := ctx
	if l.timed {
		var cancel context.CancelFunc
		thinking, cancel = context.WithDeadline(ctx, began.Add(timeout*4/5))
		defer cancel()
	}
	var move snake.Move
	var failed *battlesnake.Fault
	if l.foreign {
		move, failed = l.moveApart(thinking, ctx.Done(), t)
	} else {
		move = l.bot.Move(thinking, t.Position())
	}
	answer := record.Seat{Latency: time.Since(began), Fault: failed}
	if l.timed && answer.Latency > timeout {
		answer = record.Seat{Latency: timeout, Fault: timedOut(timeout)}
	}
	return move, answer
}

// moveApart asks on a goroutine of its own, which it leaves behind if the bot does not answer.
func (l *local) moveApart(ctx context.Context, cancelled <-chan struct{}, t Turn) (snake.Move, *battlesnake.Fault) {
	var move snake.Move
	done, late := make(chan error, 1), time.NewTimer(t.Header.Timeout)
	defer late.Stop()
	go func() { done <- panics.Run(func() { move = l.bot.Move(ctx, t.Position()) }) }()
	select {
	case err := <-done:
		if err != nil {
			return snake.Forward, &battlesnake.Fault{Kind: battlesnake.BadBody, Message: slog.AnyValue(err).Resolve().String()}
		}
		return move, nil
	case <-late.C:
	case <-cancelled:
	}
	return snake.Forward, timedOut(t.Header.Timeout)
}

func timedOut(timeout time.Duration) *battlesnake.Fault {
	return &battlesnake.Fault{Kind: battlesnake.Timeout, Message: fmt.Sprintf("timed out; expected a move within %d ms", timeout.Milliseconds())}
}
