package league

import (
	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// When a bot's last move was a fault, the wall that it then hit is not what its author must mend.
const outByTimeout, outByFault snake.Cause = "timeout", "fault"

// showing is how one bot fared.
type showing struct {
	address   string // empty if it has been removed
	barred    bool   // Coil would not dial it
	hadFailed bool   // in its last game

	place                   int
	cause                   snake.Cause
	moves, timeouts, faults int
	latencies               map[int64]int // how many moves took each number of milliseconds
	lastFault               *battlesnake.Fault
}

// add counts a move, and what the snake went out of by it, if anything.
func (s *showing) add(answer record.Seat, cause snake.Cause) {
	ms := answer.Latency.Milliseconds()
	if ms >= 100 {
		ms -= ms % 5 // fewer to store
	}
	s.moves++
	s.latencies[ms]++
	if s.cause = cause; answer.Fault == nil {
		return
	}
	s.faults, s.lastFault = s.faults+1, answer.Fault
	blame := outByFault
	if answer.Fault.Kind == battlesnake.Timeout {
		s.timeouts, blame = s.timeouts+1, outByTimeout
	}
	if cause != "" {
		s.cause = blame
	}
}
