package match

import (
	"context"
	"fmt"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/expert/search"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Local returns a player for a bot in this program. The bot's context ends after four fifths of
// the game's timeout, and a move that comes after the timeout is a fault. An expert with a limit
// of its own keeps to that instead.
func Local(name string, b bot.Bot) Player {
	l := &local{bot: b, profile: Profile{Player: record.Player{Name: name}, Pace: Thinking}, timed: true}
	switch b := b.(type) {
	case bot.Random, bot.Simple:
		l.profile.Pace, l.timed = Instant, false
	case bot.Expert:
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
}

func (l *local) Profile() Profile                                { return l.profile }
func (l *local) Greet(context.Context) (battlesnake.Info, error) { return battlesnake.Info{}, nil }
func (l *local) Start(context.Context, Turn)                     {}
func (l *local) End(context.Context, Turn)                       {}

func (l *local) Move(ctx context.Context, t Turn) (snake.Move, record.Seat) {
	began, timeout := time.Now(), t.Header.Timeout
	if l.timed {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, began.Add(timeout*4/5))
		defer cancel()
	}
	move := l.bot.Move(ctx, t.Position())
	answer := record.Seat{Latency: time.Since(began)}
	if l.timed && answer.Latency > timeout {
		message := fmt.Sprintf("timed out; expected a move within %d ms", timeout.Milliseconds())
		answer = record.Seat{Latency: timeout, Fault: &battlesnake.Fault{Kind: battlesnake.Timeout, Message: message}}
	}
	return move, answer
}
