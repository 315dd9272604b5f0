package connect

import (
	"context"
	"errors"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Served is a [Bot] that has a server of its own.
type Served struct{ *battlesnake.Client }

// Begin implements [Bot].
func (s Served) Begin(ctx context.Context, r battlesnake.Request) { _ = s.Start(ctx, r) } // the API ignores its answer

// Finish implements [Bot].
func (s Served) Finish(ctx context.Context, r battlesnake.Request) { _ = s.End(ctx, r) }

// Stop implements [Bot].
func (Served) Stop() {}

// Ask implements [Bot].
func (s Served) Ask(ctx context.Context, r battlesnake.Request) (snake.Move, record.Seat) {
	answer, err := s.Move(ctx, r)
	move, _ := battlesnake.ParseMove(answer.Move)
	failed, _ := errors.AsType[*battlesnake.Fault](err)
	return move, record.Seat{Shout: answer.Shout, Fault: failed}
}

// BuiltIn is a [Bot] in this program. It thinks for half the timeout, and leaves the rest to the network.
type BuiltIn struct{ bot.Bot }

// Begin implements [Bot].
func (BuiltIn) Begin(context.Context, battlesnake.Request) {}

// Finish implements [Bot].
func (BuiltIn) Finish(context.Context, battlesnake.Request) {}

// Stop implements [Bot].
func (BuiltIn) Stop() {}

// Ask implements [Bot].
func (b BuiltIn) Ask(ctx context.Context, r battlesnake.Request) (snake.Move, record.Seat) {
	p, err := r.Position()
	if err != nil {
		return snake.Forward, record.Seat{Fault: &battlesnake.Fault{Kind: battlesnake.BadStatus, Message: err.Error()}}
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(r.Game.Timeout)*time.Millisecond/2)
	defer cancel()
	heading, _ := p.Board.Snakes[p.Seat].Heading()
	return b.Move(ctx, p).From(heading), record.Seat{}
}
