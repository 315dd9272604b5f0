package process

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Start implements [match.Player].
func (b *Bot) Start(ctx context.Context, t match.Turn) {
	b.Begin(ctx, t.Header.Request(t.Frame, t.Seat))
}

// Move implements [match.Player].
func (b *Bot) Move(ctx context.Context, t match.Turn) (snake.Move, record.Seat) {
	return b.Ask(ctx, t.Header.Request(t.Frame, t.Seat))
}

// End implements [match.Player].
func (b *Bot) End(ctx context.Context, t match.Turn) {
	b.Finish(ctx, t.Header.Request(t.Frame, t.Seat))
}

// seated returns a seat's process. A new one is told that the game begins.
func (b *Bot) seated(ctx context.Context, r battlesnake.Request) (*child, error) {
	b.mu.Lock()
	c := b.seats[seat{r.Game.ID, r.You.ID}]
	b.mu.Unlock()
	if c != nil && c.running() {
		return c, nil
	}
	if c != nil {
		c.stop()
	}
	c, err := b.take()
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	b.seats[seat{r.Game.ID, r.You.ID}] = c
	b.mu.Unlock()
	_ = c.client.Start(ctx, r) // as in the API, its answer does not count
	b.tellRaised(c, "start")
	return c, nil
}

func (b *Bot) tellRaised(c *child, route string) {
	if c.raised != "" {
		b.tellOnce(fmt.Sprintf("%s raised %s, in %s.", b.profile.Name, c.raised, route), c.takePrinted())
	}
	c.raised = ""
}

// Begin is Start for a request.
func (b *Bot) Begin(ctx context.Context, r battlesnake.Request) {
	_, _ = b.seated(ctx, r) // the first move tries again, and says why not
}

// Ask is Move for a request. It ends a process that crashes or is late, and the next move starts another.
func (b *Bot) Ask(ctx context.Context, r battlesnake.Request) (snake.Move, record.Seat) {
	c, err := b.seated(ctx, r)
	if err != nil {
		why, printed, _ := strings.Cut(err.Error(), "\n")
		return snake.Forward, record.Seat{Printed: printed, Fault: &battlesnake.Fault{Kind: battlesnake.Unreachable, Message: "was not asked: " + sanitize.Line(why)}}
	}
	c.raised = ""
	began := time.Now()
	answer, err := c.client.Move(ctx, r)
	about := record.Seat{Latency: min(time.Since(began), time.Duration(r.Game.Timeout)*time.Millisecond), Shout: answer.Shout}
	about.Fault, _ = errors.AsType[*battlesnake.Fault](err)
	switch failed := about.Fault; {
	case failed == nil:
	case c.raised != "":
		failed.Kind, failed.Message, failed.Status = battlesnake.BadBody, "raised "+c.raised, 0
	case failed.Kind == battlesnake.Timeout, failed.Kind == battlesnake.Unreachable && !outbound.IsShortage(failed):
		if failed.Kind == battlesnake.Unreachable {
			c.awaitExit()
			failed.Message = c.describeExit() + ", and is started again"
		}
		c.stop()
	}
	about.Printed = c.takePrinted()
	move, _ := battlesnake.ParseMove(answer.Move)
	return move, about
}

// Finish is End for a request.
func (b *Bot) Finish(ctx context.Context, r battlesnake.Request) {
	b.mu.Lock()
	c := b.seats[seat{r.Game.ID, r.You.ID}]
	delete(b.seats, seat{r.Game.ID, r.You.ID})
	b.mu.Unlock()
	if c == nil {
		return
	}
	if c.running() {
		_ = c.client.End(context.WithoutCancel(ctx), r) // as for Start
		b.tellRaised(c, "end")
		if printed := c.takePrinted(); b.Verbose {
			b.tellOnce("", printed)
		}
	}
	b.release(c)
}
