package queue

import (
	"context"
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

const (
	// This many games are let in however late the process runs, so that it always makes progress.
	alwaysLetIn = 8
	// Beyond those, no game starts while work waits longer than this for a processor.
	maxLateness = 4 * time.Millisecond
	// They start this far apart, so that the lateness shows their cost before too many have.
	startGap = time.Millisecond
)

// admission lets in no more games than the process can time fairly.
type admission struct {
	inside   chan struct{}
	next     chan struct{} // held by the game whose turn it is
	lateness func() time.Duration
}

func newAdmission(places int, lateness func() time.Duration) *admission {
	return &admission{inside: make(chan struct{}, places), next: make(chan struct{}, 1), lateness: lateness}
}

// enter reports whether a game got in before ctx ended. If so, it must leave.
func (a *admission) enter(ctx context.Context) bool {
	select {
	case a.next <- struct{}{}:
		defer func() { <-a.next }()
	case <-ctx.Done():
		return false
	}
	for len(a.inside) >= alwaysLetIn {
		if !overload.Sleep(ctx, startGap) {
			return false
		}
		if a.lateness() <= maxLateness {
			break
		}
	}
	select {
	case a.inside <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (a *admission) leave() { <-a.inside }
