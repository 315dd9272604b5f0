package room

import "time"

// clock paces a round's ticks.
type clock struct {
	due  time.Time // the next tick's place on the schedule
	last time.Time // when the last tick really was
}

// maxBacklog is how many late ticks are made up for. After a longer stall,
// racing to catch up would crash every snake, so the time is written off.
const maxBacklog = 2

// tick notes a tick at now, and returns the time until the next. The schedule
// advances from itself and not from now, so lateness does not add up.
func (c *clock) tick(now time.Time, period time.Duration) time.Duration {
	if now.Sub(c.due) > maxBacklog*period {
		c.due = now
	}
	c.due, c.last = c.due.Add(period), now
	return max(c.due.Sub(now), period/2)
}

func (r *Room) play() {
	r.enter(playing, 0)
	r.publish() // so that the phase comes before its first tick
	r.round.clock = clock{due: time.Now(), last: time.Now()}
	r.onTickDue()
}

// onTickDue plays a turn, unless a turn-based round should wait for somebody.
func (r *Room) onTickDue() {
	limit := r.round.clock.last.Add(time.Duration(r.round.settings.TurnSeconds) * time.Second)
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
		r.round.clock.due = time.Now()
		r.enter(playing, 0)
	}
	r.alarm.Reset(r.round.clock.tick(time.Now(), r.round.settings.tick()))
	r.playTurn()
}

// awaited has a bit for each connected person and each bot that has yet to move, in a
// turn-based round. A bot's timeout counts as its answer.
func (r *Room) awaited() (seats uint16) {
	if !r.round.settings.turnBased() {
		return 0
	}
	for i, s := range r.round.seats {
		if r.round.alive(i) && (s.pilot() == nil && len(s.turns) == 0 || s.player.bot != nil && !s.thought.answered) {
			seats |= 1 << i
		}
	}
	return seats
}
