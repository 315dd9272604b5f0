package liveapi

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/overload"
)

// These are for each processor. docs/hosts/capacity.md has the reasons.
const (
	usualPlayers      = 2000
	arrivalsAtOnce    = 1600
	arrivalsPerSecond = 100
)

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
	// Lateness tells of a player only after their countdown, so a crowd must not come faster than this.
	pace *rate.Limiter
}

func newAdmission(limit int, gauge *overload.Gauge) *admission {
	processors := runtime.GOMAXPROCS(0)
	return &admission{limit: limit, gauge: gauge, pace: rate.NewLimiter(rate.Limit(arrivalsPerSecond*processors), arrivalsAtOnce*processors)}
}

// open reports whether somebody may open a room, or come to the arena.
func (a *admission) open() bool {
	inside := int(a.inside.Load())
	switch {
	case inside >= a.limit || a.closed.Load():
		return false
	case inside < alwaysLetIn:
		return true
	case inside >= a.pace.Burst() && a.gauge.OftenPressed(): // with this many, a little lateness is the last warning
		return false
	}
	return a.pace.Tokens() > 0 && !a.gauge.Overloaded()
}

// enter counts a connection, and reports whether it is within the limit. That is all that
// an invitation to an open room needs, so that friends are not kept apart.
func (a *admission) enter() bool {
	if a.pace.Tokens() > -arrivalsAtOnce {
		a.pace.Reserve()
	}
	return int(a.inside.Add(1)) <= a.limit
}

func (a *admission) leave() { a.inside.Add(-1) }

// Players returns how many people are connected to rooms and arenas.
func (s *API) Players() int { return int(s.admission.inside.Load()) }
