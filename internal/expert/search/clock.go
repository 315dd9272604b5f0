package search

import (
	"context"
	"math"
	"time"
)

const (
	// pollNodes take from 20 µs on a narrow grid to about 1 ms on the largest.
	pollNodes = 64
	// graceNodes are more than the first iteration takes on any but a contrived board.
	graceNodes = 1024
	// slice is how long a thread keeps a processor while others wait.
	slice = 500 * time.Microsecond
	// longestPause is how long it waits between slices while live ticks are late.
	longestPause = 100 * time.Millisecond
)

// clock stops one thread's search, and makes it share the processors.
type clock struct {
	ctx       context.Context
	scheduler Scheduler // may be nil
	// deadline is read directly, because a busy program's timers fire late.
	deadline  time.Time
	nodeLimit int
	nodes     int
	nextPoll  int
	started   bool
	stopped   bool
	sliceEnds time.Time // zero while it has no processor
}

// newClock returns a clock that lets the search run until start, or for graceNodes, so that
// the move has been looked at even if there is no time.
func newClock(ctx context.Context, nodeLimit int) clock {
	deadline, _ := ctx.Deadline()
	if nodeLimit <= 0 {
		nodeLimit = math.MaxInt
	}
	return clock{ctx: ctx, deadline: deadline, nodeLimit: nodeLimit, nextPoll: graceNodes}
}

func (c *clock) start() {
	if !c.started {
		c.started, c.nextPoll = true, min(c.nodes, c.nextPoll)
	}
}

// tick counts a node, and returns false once the search must stop.
func (c *clock) tick() bool {
	if c.nodes >= c.nextPoll && !c.poll() {
		return false
	}
	c.nodes++
	return true
}

func (c *clock) poll() bool {
	now := time.Now()
	c.stopped = c.stopped || c.nodes >= c.nodeLimit || c.ctx.Err() != nil || !c.deadline.IsZero() && !now.Before(c.deadline)
	if !c.stopped && now.After(c.sliceEnds) {
		c.release()
		// A search this short costs less than a late answer would.
		if c.nodeLimit > graceNodes && c.scheduler != nil {
			c.scheduler.GiveWay(c.ctx, longestPause)
		}
		if c.stopped = !takeProcessor(c.ctx); !c.stopped {
			c.sliceEnds = time.Now().Add(slice)
		}
	}
	if !c.stopped {
		c.nextPoll = min(c.nodes+pollNodes, c.nodeLimit)
	}
	return !c.stopped
}

func (c *clock) release() {
	if !c.sliceEnds.IsZero() {
		c.sliceEnds = time.Time{}
		releaseProcessor()
	}
}
