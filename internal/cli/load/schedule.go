package load

import (
	"math"
	"sync"
	"time"
)

// stretchTurns is long enough that some tick in it is on time, and short enough that two
// machines' clocks do not drift apart.
const stretchTurns = 100

// schedule works out how late one game's ticks arrive. They keep to a schedule, so the
// earliest at any of its players shows where that lies: a steady delay does not count.
type schedule struct {
	tally  *tally
	period time.Duration
	origin time.Time

	mu             sync.Mutex
	round, stretch int
	// These are times of arrival, less a period for each turn.
	earliest, earliestBefore time.Duration // in this stretch, and the one before
	measured                 []time.Duration
}

const never = time.Duration(math.MaxInt64)

func (s *schedule) note(p *player, round, turn int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch stretch := turn / stretchTurns; {
	case round > s.round:
		s.settle()
		s.round, s.stretch, s.earliest, s.earliestBefore = round, stretch, never, never
	case stretch > s.stretch:
		s.settle()
		s.stretch, s.earliest, s.earliestBefore = stretch, never, s.earliest
	}
	offset := p.arrived.Sub(s.origin) - time.Duration(turn)*s.period
	if s.earliest = min(s.earliest, offset); p.crowd.measuring.Load() {
		s.measured = append(s.measured, offset)
	}
}

func (s *schedule) settle() {
	s.tally.addTicks(s.measured, min(s.earliest, s.earliestBefore))
	s.measured = s.measured[:0]
}
