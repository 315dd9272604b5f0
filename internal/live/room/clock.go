package room

import (
	"time"

	"github.com/coil-arena/coil/internal/live"
)

func (r *Room) play() {
	r.enter(playing, 0)
	r.publish() // so that the phase comes before its first tick
	r.round.clock = live.StartClock(r.gauge)
	r.onTickDue()
}

// onTickDue plays a turn, unless a turn-based round should wait for somebody.
func (r *Room) onTickDue() {
	limit := r.round.clock.Last().Add(time.Duration(r.round.settings.TurnSeconds) * time.Second)
	if awaiting := r.awaited(); awaiting != 0 && time.Now().Before(limit) {
		r.phase.awaiting, r.phase.until = awaiting, limit
		r.alarm.Reset(time.Until(limit))
		return
	}
	r.tick()
}

func (r *Room) tickIfAllHaveMoved() {
	if r.phase.awaiting == 0 {
		return
	}
	if r.phase.awaiting = r.awaited(); r.phase.awaiting == 0 {
		r.tick()
	}
}

func (r *Room) tick() {
	if !r.phase.until.IsZero() {
		// Waiting for a move is not lateness.
		r.round.clock = live.StartClock(r.gauge)
		r.enter(playing, 0)
	}
	r.alarm.Reset(r.round.clock.Tick(r.round.settings.tick()))
	r.playTurn()
}

// awaited has a bit for each connected person and each bot that has yet to move, in a
// turn-based round. A bot's timeout counts as its answer.
func (r *Room) awaited() (seats uint16) {
	if !r.round.settings.turnBased() {
		return 0
	}
	for i, s := range r.round.seats {
		if r.round.alive(i) && (s.pilot() == nil && s.turns.Empty() || s.player.bot != nil && !s.thought.answered) {
			seats |= 1 << i
		}
	}
	return seats
}
