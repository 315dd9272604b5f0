package players

import (
	"context"

	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// neverLate is a built-in bot under a meter. It stops in good time, so only a stall can make it late.
type neverLate struct{ match.Player }

func (p neverLate) Move(ctx context.Context, t match.Turn) (snake.Move, record.Seat) {
	move, answer := p.Player.Move(ctx, t)
	answer.Fault = nil
	return move, answer
}

// stopwatched is a player whose latency is read from its connection.
type stopwatched struct {
	match.Player
	stopwatch *outbound.Stopwatch
}

func (p stopwatched) Move(ctx context.Context, t match.Turn) (snake.Move, record.Seat) {
	p.stopwatch.Reset()
	move, answer := p.Player.Move(ctx, t)
	answer.Latency = p.stopwatch.Or(answer.Latency)
	return move, answer
}

// Processors has a place for each player that may think at once, in all games that share it.
type Processors chan struct{}

// Share makes a player that thinks here wait for a place before each move.
func (places Processors) Share(e *Entrant) {
	if e.Pace == match.Thinking {
		e.player = queued{e.player, places}
	}
}

type queued struct {
	match.Player
	places Processors
}

func (p queued) Move(ctx context.Context, t match.Turn) (snake.Move, record.Seat) {
	select {
	case p.places <- struct{}{}:
		defer func() { <-p.places }()
		return p.Player.Move(ctx, t)
	case <-ctx.Done():
		return snake.Forward, record.Seat{}
	}
}
