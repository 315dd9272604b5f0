package outbound

import (
	"net/http"
	"time"
)

// Stopwatch is a transport for one exchange at a time, which notes how long that was out of our
// hands: from when its request left, or its connection was begun, until the system had the end of
// its answer. A busy process reads an answer some time after that, which is no latency of the bot's.
type Stopwatch struct {
	lean           *Lean
	began, arrived time.Time
}

// Stopwatch returns one that uses the connections of l, which should come from [NewTimed].
func (l *Lean) Stopwatch() *Stopwatch { return &Stopwatch{lean: l} }

// RoundTrip implements http.RoundTripper. It keeps the first start since Reset, as a redirect is part of the exchange.
func (s *Stopwatch) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.arrived = (time.Time{}); s.began.IsZero() {
		s.began = time.Now()
	}
	return s.lean.roundTrip(r, s)
}

// Reset forgets the last exchange.
func (s *Stopwatch) Reset() { s.began, s.arrived = time.Time{}, time.Time{} }

// Or returns the latency, or the caller's own measure where there is no better: with TLS or a
// proxy, or on a system that does not stamp what it receives.
func (s *Stopwatch) Or(measured time.Duration) time.Duration {
	// The stamp is of the wall clock, which can jump.
	if !s.arrived.After(s.began) {
		return measured
	}
	return min(s.arrived.Sub(s.began), measured)
}
