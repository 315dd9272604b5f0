package arena

import (
	"context"
	"errors"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/panics"
)

// ending is why an arena's context is done.
type ending struct{ live.Goodbye }

func (e ending) Error() string { return e.Message }

func goodbyeOf(ctx context.Context) live.Goodbye {
	why, _ := errors.AsType[ending](context.Cause(ctx))
	return why.Goodbye
}

// guard makes a panic end the arena.
func (a *arena) guard(work func()) {
	if err := panics.Run(work); err != nil {
		a.panicked(err)
		a.stop(ending{live.Crashed})
	}
}

// end keeps everyone's score, even after a panic, and lets them go.
func (a *arena) end() {
	for _, p := range a.people {
		a.guard(func() { a.endLife(p) })
		p.dismiss(goodbyeOf(a.ctx))
	}
}
