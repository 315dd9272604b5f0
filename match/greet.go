package match

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/outbound"
)

const (
	// A first request may have to look a name up and shake hands, so it gets longer than a move.
	greetingLimit = 3 * time.Second
	retryInterval = 100 * time.Millisecond
	// A bot that is only overloaded must have time to work off its queue.
	probeLimit = 10 * time.Second
)

// Greet asks the bot how it looks. While it is down, Greet keeps trying until wait
// has passed. An error is a [*battlesnake.Fault] or that of ctx; see [IsDown].
func (b *Bot) Greet(ctx context.Context, wait time.Duration) error {
	if b.remote == nil {
		return nil
	}
	for deadline := time.Now().Add(wait); ; {
		attempt, cancel := overload.WithTimeout(ctx, max(greetingLimit, time.Until(deadline)))
		info, err := b.remote.Info(attempt)
		cancel()
		b.Author, b.Look = clip(info.Author), lookOf(info)
		b.greeted = !isSilent(err)
		if !IsDown(err) || time.Now().After(deadline) {
			return err
		}
		if err := pause(ctx, retryInterval); err != nil {
			return err
		}
	}
}

// Probe tells a bot that has failed one request from one that is gone or frozen.
func (b *Bot) Probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	if _, err := b.remote.Info(ctx); IsDown(err) || b.greeted && isSilent(err) {
		return err
	}
	return nil
}

func isSilent(err error) bool {
	fault, ok := errors.AsType[*battlesnake.Fault](err)
	return ok && fault.Kind == battlesnake.Timeout
}

// IsDown reports whether an error means that no bot is there, as opposed to one
// that answers badly. A proxy says so with a status.
func IsDown(err error) bool {
	fault, ok := errors.AsType[*battlesnake.Fault](err)
	return ok && !outbound.IsShortage(err) && (fault.Kind == battlesnake.Unreachable ||
		http.StatusBadGateway <= fault.Status && fault.Status <= http.StatusGatewayTimeout)
}

func pause(ctx context.Context, d time.Duration) error {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
