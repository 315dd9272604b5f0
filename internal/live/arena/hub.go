package arena

import (
	"context"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
)

// Hub holds a server's arenas. It opens one when all are full, and keeps it for the next crowd.
type Hub struct {
	ctx     context.Context
	end     func(live.Goodbye)
	running sync.WaitGroup
	services

	mu     sync.Mutex
	arenas []*arena
}

// NewHub returns a hub with no arenas. keep must not wait. Close the hub to stop them.
// A panic ends its arena, and goes to panicked.
func NewHub(terms Terms, keep func(Score), gauge *overload.Gauge, panicked func(error)) *Hub {
	ctx, end := live.WithGoodbye(context.Background())
	return &Hub{ctx: ctx, end: end, services: services{terms, keep, gauge, panicked}}
}

// Join connects a guest: to the player that they have, or else to the arena with the number
// that they wish for, or else to the first with a place. If they are turned away, it closes their socket.
func (h *Hub) Join(guest live.Guest, wish int, socket live.Socket) live.Presence {
	arenas := h.all()
	for _, a := range arenas {
		if presence, _ := a.session.Join(guest, socket, readmit); presence != nil {
			return presence
		}
	}
	if guest.ReturnOnly {
		return live.TurnAway(socket, live.Busy)
	}
	var presence live.Presence
	if wish >= 1 && wish <= len(arenas) {
		presence = h.enter(wish, guest, socket)
	}
	for number := 1; presence == nil; number++ {
		presence = h.enter(number, guest, socket)
	}
	return presence
}

// enter returns nil if the arena of that number is full.
func (h *Hub) enter(number int, guest live.Guest, socket live.Socket) live.Presence {
	a := h.open(number)
	if a == nil {
		return live.TurnAway(socket, live.GoodbyeOf(h.ctx))
	}
	presence, ended := a.session.Join(guest, socket, a.admit)
	if ended != (live.Goodbye{}) {
		return live.TurnAway(socket, ended)
	}
	return presence
}

func (h *Hub) all() []*arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.arenas
}

// open returns an arena, which is new if it is the next or has crashed. It returns nil once the hub is closed.
func (h *Hub) open(number int) *arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.ctx.Err() != nil:
		return nil
	case number <= len(h.arenas) && h.arenas[number-1].session.Context().Err() == nil:
		return h.arenas[number-1]
	}
	a := newArena(h.ctx, number, h.services)
	// Others may be reading the old list.
	h.arenas = slices.Concat(h.arenas[:number-1], []*arena{a}, h.arenas[min(number, len(h.arenas)):])
	h.running.Go(func() {
		a.session.Guard(func() {
			a.warmUp()
			a.run()
		})
		a.end()
	})
	return a
}

// Close keeps everyone's score, dismisses them, and waits for every arena to stop. They are
// told whether the whole server is shutting down.
func (h *Hub) Close(shutdown bool) {
	why := byeClosed
	if shutdown {
		why = live.Shutdown
	}
	h.mu.Lock()
	h.end(why)
	h.mu.Unlock()
	h.running.Wait()
}
