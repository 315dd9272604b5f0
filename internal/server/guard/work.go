package guard

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/coil-arena/coil/internal/server/limit"
)

const (
	choreTimeout   = 20 * time.Second
	chargeInterval = 100 * time.Millisecond
	// An answer costs its time to make, and a millisecond more for so many bytes.
	bytesPerMillisecond = 16 << 10
)

// ErrTooSlow is the error of a chore that met its deadline.
var ErrTooSlow = fmt.Errorf("that takes more than the %v which this server gives a request; Coil's own commands have no such limit", choreTimeout)

// workplaces are few, as a chore takes a processor, and a question to a bot a connection.
// The host has a set of their own.
type workplaces struct{ chores, questions *limit.Places }

func newWorkplaces() *workplaces {
	return &workplaces{chores: limit.NewPlaces(2, 4), questions: limit.NewPlaces(16, 32)}
}

// Question runs work that waits for a bot.
func (c *Caller) Question(ctx context.Context, work func() error) error {
	if c.work == nil {
		return work()
	}
	return c.work.questions.Do(ctx, c.Address(), work)
}

func (c *Caller) inChorePlace(ctx context.Context, work func() error) error {
	if c.work == nil {
		return work()
	}
	return c.work.chores.Do(ctx, c.Address(), work)
}

// Chore runs work that keeps a processor busy. Its time is charged as it runs, and its context
// ends at a deadline, or when the caller's allowance does.
func (c *Caller) Chore(ctx context.Context, work func(context.Context) error) error {
	return c.inChorePlace(ctx, func() error {
		if !c.Limited() {
			return work(ctx)
		}
		if err := c.Take(ChoreMilliseconds, 1); err != nil {
			return err
		}
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		go c.charge(ctx, stop, time.Now())
		err := work(ctx)
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	})
}

func (c *Caller) charge(ctx context.Context, stop context.CancelCauseFunc, began time.Time) {
	tick := time.NewTicker(chargeInterval)
	defer tick.Stop()
	for charged := 0; ctx.Err() == nil; {
		select {
		case <-tick.C:
		case <-ctx.Done():
		}
		took := time.Since(began)
		c.Settle(ChoreMilliseconds, int(took.Milliseconds())-charged)
		if charged = int(took.Milliseconds()); ctx.Err() != nil {
			return
		}
		if err := c.Take(ChoreMilliseconds, 0); err != nil {
			stop(err)
		} else if took >= choreTimeout {
			stop(ErrTooSlow)
		}
	}
}

// Meter charges for an answer that is made a part at a time. That cannot be refused once it
// has begun, so it slows down to what its caller earns.
type Meter struct {
	Caller *Caller
	owed   time.Duration
}

// Part runs a short chore, which returns how many bytes it made.
func (m *Meter) Part(ctx context.Context, work func() (int, error)) error {
	c := m.Caller
	err := c.inChorePlace(ctx, func() error {
		began := time.Now()
		bytes, err := work()
		m.owed += time.Since(began) + time.Duration(bytes)*time.Millisecond/bytesPerMillisecond
		return err
	})
	due := m.owed.Truncate(time.Millisecond)
	if err != nil || due == 0 || !c.Limited() {
		return cmp.Or(err, ctx.Err())
	}
	m.owed -= due
	return c.guard.rates[ChoreMilliseconds].Wait(ctx, c.Address(), int(due.Milliseconds()))
}
