package load

import (
	"testing"
	"time"
)

func TestLatenessIsMeasuredFromTheSchedule(t *testing.T) {
	c := new(crowd)
	c.measuring.Store(true)
	c.tally.admit(0)
	s := c.tally.newSchedule(100 * time.Millisecond)
	for round := range 2 {
		// Neither a slow network nor the rest between rounds is lateness.
		began := s.origin.Add(time.Duration(round)*time.Minute + 75*time.Millisecond)
		for turn := 1; turn <= 250; turn++ {
			late := map[int]time.Duration{0: 30 * time.Millisecond, 1: 2 * time.Millisecond}[turn%50]
			s.note(&player{crowd: c, arrived: began.Add(time.Duration(turn)*s.period + late)}, round, turn)
		}
	}
	if r := c.tally.report(50 * time.Second); r.LateP50Ms != 0 || r.LateP99Ms != 30 || r.LateMaxMs != 30 || r.Ticks != 10 || r.Held() {
		t.Errorf("got %+v", r)
	}
}
