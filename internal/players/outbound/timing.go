package outbound

import (
	"context"
	"time"
)

// Timing is how long an exchange was out of our hands: from when its request left, or its
// connection was begun, until the system had the end of its answer. A busy process reads an
// answer some time after that, which is no latency of the bot's.
type Timing struct{ began, arrived time.Time }

type timingKey struct{}

// Timed returns a context in which a [Lean] from [NewTimed] notes the timing of one exchange.
func Timed(ctx context.Context) (context.Context, *Timing) {
	t := new(Timing)
	return context.WithValue(ctx, timingKey{}, t), t
}

// Or returns the latency, or the caller's own measure where there is no better: with TLS or a
// proxy, on a system that does not stamp what it receives, or if t is nil.
func (t *Timing) Or(measured time.Duration) time.Duration {
	// The stamp is of the wall clock, which can jump.
	if t == nil || !t.arrived.After(t.began) {
		return measured
	}
	return min(t.arrived.Sub(t.began), measured)
}

// begin keeps the first start, as a redirect or a second try is part of the exchange.
func (t *Timing) begin() {
	if t == nil {
		return
	}
	if t.arrived = (time.Time{}); t.began.IsZero() {
		t.began = time.Now()
	}
}
