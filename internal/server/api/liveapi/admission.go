package liveapi

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

// These are for each processor. docs/hosts/capacity.md has the reasons.
const (
	usualPlayers      = 2000
	arrivalsAtOnce    = 1200
	arrivalsPerSecond = 40
)

// forFriends is the share by which invitations may pass the ceiling.
const forFriends = 0.1

// alwaysLetIn is so few players that they are not why ticks are late.
const alwaysLetIn = 200

// UsualMaxPlayers is how many people a server lets in, unless it is told otherwise. They
// may take half of its open files: pages, bots and the database need the rest.
func UsualMaxPlayers() int { return min(usualPlayers*runtime.GOMAXPROCS(0), maxOpenFiles()/2) }

// admission lets in no more players than can be kept on time.
type admission struct {
	limit  int
	gauge  *overload.Gauge
	inside atomic.Int64
	closed atomic.Bool // for good, as the server is stopping
	// crowd is how many get in at once, and growth how many more a second.
	crowd, growth float64

	mu sync.Mutex
	// ceiling keeps just ahead of those who are inside. A player costs time only after their
	// countdown, so a crowd must not grow faster than that can be seen.
	ceiling float64
	raised  time.Time
}

func newAdmission(limit int, gauge *overload.Gauge) *admission {
	processors := float64(runtime.GOMAXPROCS(0))
	return &admission{limit: limit, gauge: gauge, crowd: arrivalsAtOnce * processors, growth: arrivalsPerSecond * processors, raised: time.Now()}
}

// hasTime reports whether a crowd can take more. With that many, a little lateness is the last warning.
func (a *admission) hasTime() bool { return !a.gauge.Saturated() && !a.gauge.OftenPressed() }

func (a *admission) raiseCeiling() float64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	if a.hasTime() {
		a.ceiling += a.growth * min(now.Sub(a.raised), time.Second).Seconds()
	}
	a.ceiling, a.raised = max(min(a.ceiling, float64(a.inside.Load())+a.growth), a.crowd), now
	return a.ceiling
}

// open reports whether somebody may open a room, or come to the arena.
func (a *admission) open() bool {
	inside, ceiling := int(a.inside.Load()), a.raiseCeiling()
	switch {
	case inside >= a.limit || a.closed.Load():
		return false
	case inside < alwaysLetIn:
		return true
	case float64(inside) >= a.crowd && !a.hasTime():
		return false
	}
	return float64(inside) < ceiling && !a.gauge.Overloaded()
}

// enter counts a connection, and reports whether an invitation to an open room gets it in. That goes
// on a little past the point at which new games are refused, so that friends are not kept apart.
func (a *admission) enter() bool {
	ceiling, inside := a.raiseCeiling(), int(a.inside.Add(1))
	return inside <= a.limit && float64(inside) <= ceiling*(1+forFriends)
}

// Crowded reports whether so many play that the processors' time should be kept for them.
func (s *API) Crowded() bool { return float64(s.Players()) >= s.admission.crowd }

func (a *admission) leave() { a.inside.Add(-1) }

// Players returns how many people are connected to rooms and arenas.
func (s *API) Players() int { return int(s.admission.inside.Load()) }
