package guard

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/coil-arena/coil/internal/server/limit"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// Caller is the sender of a request, with the limits that they are under. Its errors are [*limit.Exceeded].
type Caller struct {
	visitor.Visitor
	// Host is set for whoever runs the server, and TLS if the browser's connection is encrypted.
	Host, TLS bool

	site  Site
	work  *workplaces  // nil for the server's own work
	guard *Guard       // nil for those who have no limits
	wait  atomic.Int64 // after their latest refusal, for Retry-After
}

type callerKey struct{}

// CallerOf returns the caller of a request. The server's own work has one with no limits.
func CallerOf(ctx context.Context) *Caller {
	if c, ok := ctx.Value(callerKey{}).(*Caller); ok {
		return c
	}
	return new(Caller)
}

// Limited is false for the host, and for the server's own computer.
func (c *Caller) Limited() bool { return c.guard != nil }

// People returns how many may share the caller's address, or 0 if the caller has no limits.
func (c *Caller) People() int {
	if !c.Limited() {
		return 0
	}
	return c.guard.config.People
}

// Take is [limit.Rate.Take].
func (c *Caller) Take(rate Rate, n int) error {
	if !c.Limited() {
		return nil
	}
	return c.note(c.guard.rates[rate].Take(c.Address(), n))
}

// Settle is [limit.Rate.Settle].
func (c *Caller) Settle(rate Rate, more int) {
	if c.Limited() {
		c.guard.rates[rate].Settle(c.Address(), more)
	}
}

// Hold is [limit.Quota.Hold].
func (c *Caller) Hold(quota Quota, n int) (release func(), err error) {
	if !c.Limited() {
		return func() {}, nil
	}
	release, err = c.guard.quotas[quota].Hold(c.Address(), n)
	return release, c.note(err)
}

// Guess runs try, which tests a secret, unless too many were wrong. It counts as wrong until
// it has proved right, so that guesses cannot slip through side by side.
func (c *Caller) Guess(try func() (right bool)) error {
	err := c.Take(Guesses, 1)
	if err == nil && try() {
		c.Settle(Guesses, -1)
	}
	return err
}

// NoteFull tells the site of a refusal for want of a place, which is not one of the guard's own limits.
func (c *Caller) NoteFull(name string) { c.noteOthers(name, true) }

// NoteShareUsed is [Caller.NoteFull] for want of a place for this address.
func (c *Caller) NoteShareUsed(name string) { c.noteOthers(name, false) }

func (c *Caller) noteOthers(name string, overall bool) {
	if c.site != nil {
		_ = c.note(&limit.Exceeded{Name: name, Overall: overall, Wait: limit.UnknownWait})
	}
}

func (c *Caller) note(err error) error {
	if exceeded, ok := errors.AsType[*limit.Exceeded](err); ok {
		c.wait.Store(int64(exceeded.Wait))
		c.site.Limited(c, exceeded)
	}
	return err
}
