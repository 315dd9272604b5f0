package league

import (
	"context"
	"time"
)

const (
	// This many games are let in however late the process runs, so that it always makes progress.
	alwaysLetIn = 8
	// Beyond those, no game starts while work waits longer than this for a processor.
	maxLateness = 4 * time.Millisecond
	// They start this far apart, so that the lateness shows their cost before too many have.
	startGap = time.Millisecond
)

// door lets in no more games than the process can time fairly.
type door struct {
	inside   chan struct{}
	next     chan struct{} // held by the game whose turn it is
	lateness func() time.Duration
}

func newDoor(places int, lateness func() time.Duration) *door {
	return &door{inside: make(chan struct{}, places), next: make(chan struct{}, 1), lateness: lateness}
}

// enter reports whether a game got in before ctx ended. If so, it must leave.
func (d *door) enter(ctx context.Context) bool {
	select {
	case d.next <- struct{}{}:
		defer func() { <-d.next }()
	case <-ctx.Done():
		return false
	}
	for len(d.inside) >= alwaysLetIn {
		if !sleep(ctx, startGap) {
			return false
		}
		if d.lateness() <= maxLateness {
			break
		}
	}
	select {
	case d.inside <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (d *door) leave() { <-d.inside }
