package room

import (
	"context"
	"errors"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/panics"
)

var errDraining = errors.New("the server is stopping, so no round can begin")

// guard makes a panic end the room, whichever of its goroutines has it.
func (r *Room) guard(work func()) {
	if err := panics.Run(work); err != nil {
		r.panicked(err)
		r.stop(err)
	}
}

// spawn runs a call to a bot off the room's goroutine.
func (r *Room) spawn(task func()) { r.tasks.Go(func() { r.guard(task) }) }

func (r *Room) broken() bool {
	_, panicked := errors.AsType[*panics.Panic](context.Cause(r.ctx))
	return panicked
}

func (r *Room) parking() bool { return r.draining.Load() && r.ctx.Err() != nil && !r.broken() }

// goodbye says why the room has ended.
func (r *Room) goodbye() live.Goodbye {
	switch {
	case r.broken():
		return live.Crashed
	case r.parking():
		return live.Shutdown
	}
	return byeClosed
}

// end saves what there is of the round, even after a panic, and lets everyone go.
func (r *Room) end() {
	r.guard(func() { r.closeRound(nil) })
	for _, p := range r.players {
		r.dismiss(p, r.goodbye())
	}
	r.stop(nil)
	r.tasks.Wait()
	r.stopPaying()
}
