package room

import (
	"errors"

	"github.com/coil-arena/coil/internal/live"
)

var errDraining = errors.New("the server is stopping, so no round can begin")

// spawn runs a call to a bot off the room's goroutine.
func (r *Room) spawn(task func()) { r.tasks.Go(func() { r.session.Guard(task) }) }

func (r *Room) parking() bool { return r.session.Goodbye().Code == live.Shutdown.Code }

// end saves what there is of the round, even after a panic, and lets everyone go.
func (r *Room) end() {
	r.session.Guard(func() { r.closeRound(nil) })
	r.session.Stop(byeClosed)
	for _, p := range r.session.Players {
		p.Dismiss(r.session.Goodbye())
	}
	r.tasks.Wait()
	r.stopPaying()
}
