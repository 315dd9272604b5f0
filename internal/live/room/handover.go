package room

import (
	"bytes"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

// LastLook lets the players of a server's last round see how it ended.
const LastLook = 1500 * time.Millisecond

// Directory is where servers that share their rooms keep them. A state is for [Hub.Restore].
// Neither method may wait.
type Directory interface {
	// KeepRoom takes what another server would go on from, whenever that changes.
	KeepRoom(code string, state []byte)
	// ReleaseRoom says that this server has stopped a room. The state is nil if it has closed for good.
	ReleaseRoom(code string, state []byte)
}

// Share makes the hub one of several, before it has any rooms. They stand still while the lease has run out.
func (h *Hub) Share(directory Directory, lease *live.Lease) {
	h.services.directory, h.services.lease = directory, lease
}

// HandOver is [Hub.Drain] where other servers go on: each room is released once it is between rounds.
func (h *Hub) HandOver() {
	h.Drain()
	h.services.handingOver.Store(true)
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.rooms {
		r.session.PostAsync(func() {}) // a room looks after each event
	}
}

// Abandon stops the rooms that another server may have taken over, and tells the directory nothing.
func (h *Hub) Abandon(lost func(code string) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for code, r := range h.rooms {
		if lost(code) {
			delete(h.rooms, code)
			r.session.Stop(live.Moved)
		}
	}
}

func (r *Room) leaveIfBetweenRounds() {
	if !r.handingOver.Load() || r.underway() || r.leaving {
		return
	}
	wait := LastLook
	if r.leaving = true; r.phase.name == lobby {
		wait = 0
	}
	time.AfterFunc(wait, func() {
		r.session.Post(func() {
			if r.leaving = false; !r.underway() {
				r.session.Stop(live.Moved)
			}
		})
	})
}

// checkpoint tells the directory, if there is one, of any change that a move would carry over.
func (r *Room) checkpoint() {
	if r.directory == nil || r.session.Context().Err() != nil {
		return
	}
	if state := r.park(); !bytes.Equal(state, r.checkpointed) {
		r.checkpointed = state
		r.directory.KeepRoom(r.code, state)
	}
}

// IfClosed calls do, which must not wait, unless a room has the code. None can open meanwhile.
func (h *Hub) IfClosed(code string, do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[code] == nil {
		do()
	}
}

// Moved reports whether the room has stopped here, to go on at another server.
func (r *Room) Moved() bool { return r.session.Goodbye().Moved }
