package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// loadLimit is for a program's top level, and for each call but move.
const loadLimit = time.Second

// Bot is a [match.Player] that sits in one game at a time, and has a child from its first
// question to that game's end. Take a place in a [Pool] for it first, and close it.
type Bot struct {
	// Trace, unless nil, is told of each call. Only then does what the bot prints go into a
	// game's record, which is then for its author's eyes alone.
	Trace func(Call)

	program Program
	mu      sync.Mutex
	child   *child
	game    string   // the one that the child has been told of
	broken  *Failure // why the program does not load
	closed  bool
}

// Call is one question to a program.
type Call struct {
	Route   string
	Sent    json.RawMessage
	Printed string
	Failure *Failure
	Used    time.Duration
}

// New starts nothing yet.
func New(p Program) *Bot { return &Bot{program: p} }

// Profile implements [match.Player].
func (b *Bot) Profile() match.Profile { return match.Profile{Address: string(b.program.Language)} }

// Greet implements [match.Player].
func (b *Bot) Greet(ctx context.Context) (info battlesnake.Info, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if errors.Is(ctx.Err(), context.Canceled) {
		return info, ctx.Err()
	}
	r := b.ask(context.WithoutCancel(ctx), "info", nil, loadLimit, func(result []byte) *Failure { // it has its own clock
		if json.Unmarshal(result, &info) != nil {
			return &Failure{Kind: BadAnswer, Message: fmt.Sprintf(`info gave back %.80s, not something like {"color": "#16a34a"}`, result)}
		}
		return nil
	})
	if r.Failure != nil {
		return info, r.Failure.fault()
	}
	return info, nil
}

// Start implements [match.Player].
func (b *Bot) Start(ctx context.Context, t match.Turn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.begin(ctx, t)
}

func (b *Bot) begin(ctx context.Context, t match.Turn) {
	if b.game == t.Header.ID && b.child != nil {
		return
	}
	if b.game != "" {
		b.stop()
	}
	b.ask(ctx, "start", requestOf(t), loadLimit, nil)
	b.game = t.Header.ID
}

// Move implements [match.Player]. Its latency is the program's processor time.
func (b *Bot) Move(ctx context.Context, t match.Turn) (move snake.Move, about record.Seat) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.begin(ctx, t)
	r := b.ask(ctx, "move", requestOf(t), t.Header.Timeout, func(result []byte) *Failure {
		var answer battlesnake.Answer
		if json.Unmarshal(result, &answer.Move) != nil {
			_ = json.Unmarshal(result, &answer) // which leaves no move if it fails
		}
		var err error
		if move, err = battlesnake.ParseMove(answer.Move); err != nil {
			return &Failure{Kind: BadAnswer, Message: fmt.Sprintf(`move gave back %.80s, not something like {"move": "up"}`, result)}
		}
		about.Shout = fmt.Sprintf("%.256s", answer.Shout)
		return nil
	})
	if about.Latency = min(r.Used, t.Header.Timeout); b.Trace != nil {
		about.Printed = r.Printed
	}
	if r.Failure != nil {
		return snake.Forward, record.Seat{Latency: about.Latency, Printed: about.Printed, Fault: r.Failure.fault()}
	}
	return move, about
}

// End implements [match.Player].
func (b *Bot) End(ctx context.Context, t match.Turn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.game != t.Header.ID {
		return
	}
	if b.child != nil && ctx.Err() == nil {
		b.ask(ctx, "end", requestOf(t), loadLimit, nil)
	}
	b.stop()
}

// Close ends its child, once no call is under way. It starts no other.
func (b *Bot) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.stop()
}

func (b *Bot) stop() {
	if b.child != nil {
		b.child.stop()
	}
	b.child, b.game = nil, ""
}

func requestOf(t match.Turn) []byte {
	text, _ := json.Marshal(t.Header.Request(t.Frame, t.Seat)) // it is plain data
	return text
}

// ask gives read, unless that is nil, the result to judge.
func (b *Bot) ask(ctx context.Context, route string, request []byte, allowed time.Duration, read func([]byte) *Failure) reply {
	if failure := b.load(ctx); failure != nil {
		return b.note(route, request, reply{Failure: failure})
	}
	r := b.child.call(ctx, route, request, allowed)
	if r.Failure == nil && read != nil {
		r.Failure = read(r.Result)
	}
	return b.note(route, request, r)
}

func (b *Bot) note(route string, request []byte, r reply) reply {
	r.Printed = fmt.Sprintf("%.*s", maxPrinted, strings.TrimRight(r.Printed, "\n"))
	if r.Failure != nil {
		if r.Failure.tidy(); r.Failure.ended {
			b.stop()
		}
	}
	if b.Trace != nil {
		b.Trace(Call{Route: route, Sent: request, Printed: r.Printed, Failure: r.Failure, Used: r.Used})
	}
	return r
}

func (b *Bot) load(ctx context.Context) *Failure {
	switch {
	case b.child != nil || b.broken != nil:
		return b.broken
	case b.closed:
		return &Failure{Kind: Unavailable, Message: "the bot has left", ended: true}
	}
	var args []string
	err := b.program.Language.Check()
	if b.program.Language == Python {
		args, _ = confinedPython()
	}
	if err == nil {
		b.child, err = startChild(ctx, b.program.Language, args...)
	}
	if err != nil {
		return &Failure{Kind: Unavailable, Message: err.Error(), ended: true}
	}
	source, _ := json.Marshal(b.program.Source)
	failure := b.note("load", nil, b.child.call(ctx, "load", source, loadLimit)).Failure
	if failure != nil && failure.Kind != Unavailable {
		b.broken = failure
		b.stop()
	}
	return failure
}
